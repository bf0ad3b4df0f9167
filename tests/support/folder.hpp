#pragma once

#include <filesystem>
#include <random>
#include <string>

namespace sconce::test {

/// An empty folder that is deleted at the end of its life.
class Folder {
public:
    Folder() { std::filesystem::create_directory(path); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() { std::filesystem::remove_all(path); }

    std::filesystem::path operator/(const std::filesystem::path& name) const { return path / name; }

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("sconce test " + std::to_string(std::random_device{}()));
};

}  // namespace sconce::test

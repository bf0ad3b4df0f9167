#pragma once

#include <cstdlib>
#include <filesystem>
#include <vector>

namespace sconce::test {

/// Whether gltf-validator finds no error in any of the files. It prints those that it finds.
inline bool are_valid_gltf(const std::vector<std::filesystem::path>& files) {
    std::string command = "node \"" SCONCE_TESTS "/support/validate_gltf.mts\"";
    for (const auto& file : files) command += " '" + file.string() + "'";
    return std::system(command.c_str()) == 0;  // NOLINT(bugprone-command-processor)
}

}  // namespace sconce::test

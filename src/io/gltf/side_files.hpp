#pragma once

#include <set>

#include "io/gltf/asset.hpp"

namespace sconce::gltf {

/// Names the files that go beside an output, so that none replaces a file that the output does not own. It owns those
/// that it refers to and that are named after it: room.gltf may own room.bin and room-1.png, but never brick.png.
class SideFiles {
public:
    SideFiles(const Asset& input, const std::filesystem::path& output, io::FileBatch& batch);

    /// Returns the URI of a file that holds `bytes`: `wanted` if that can be had, else the output's name with a number
    /// and `extension`. A file that holds them already is not written again. `bytes` must outlive this object.
    std::string add(ByteSpan bytes, const std::filesystem::path& wanted, const std::string& extension);

    [[nodiscard]] const std::vector<std::filesystem::path>& written() const { return written_; }

private:
    bool claim(const std::filesystem::path& name, ByteSpan bytes);

    std::filesystem::path output_;
    io::FileBatch& batch_;
    std::set<std::filesystem::path> owned_;
    std::set<std::filesystem::path> owned_by_input_;  ///< never shared: saving over the input would replace them
    std::map<std::filesystem::path, ByteSpan> claimed_;
    std::vector<std::filesystem::path> written_;
    size_t next_number_ = 1;
};

}  // namespace sconce::gltf

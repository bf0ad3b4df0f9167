// The binary container: a header, a chunk of JSON and a chunk that holds the first buffer.
#pragma once

#include "io/files.hpp"

namespace sconce::gltf {

struct GlbChunks {
    io::ByteSpan json;
    io::ByteSpan binary;
};

bool is_glb(io::ByteSpan file);
GlbChunks split_glb(io::ByteSpan file);
void write_glb(io::FileBatch& batch, const std::filesystem::path& path, GlbChunks chunks);

}  // namespace sconce::gltf

#include "io/gltf/glb.hpp"

#include <fmt/format.h>

#include <array>
#include <limits>

namespace sconce::gltf {
namespace {

constexpr uint32_t magic = 0x46546c67;
constexpr uint32_t version = 2;
constexpr uint32_t json_chunk = 0x4e4f534a;
constexpr uint32_t binary_chunk = 0x004e4942;
constexpr size_t header_size = 12;
constexpr size_t chunk_header_size = 8;

size_t padding(io::ByteSpan bytes) { return (4 - bytes.size() % 4) % 4; }

template <size_t Count>
io::ByteSpan bytes_of(const std::array<uint32_t, Count>& words) {
    return {reinterpret_cast<const uint8_t*>(words.data()), sizeof words};
}

}  // namespace

bool is_glb(io::ByteSpan file) { return file.size() >= 4 && io::load<uint32_t>(file.data()) == magic; }

GlbChunks split_glb(io::ByteSpan file) {
    if (file.size() < header_size) throw Error{"is truncated within its header"};
    const auto [tag, file_version, length] = io::load<std::array<uint32_t, 3>>(file.data());
    if (file_version != version) throw Error{fmt::format("is binary glTF version {}, not 2", file_version)};
    if (length > file.size()) throw Error{fmt::format("is truncated: it has {} of its {} bytes", file.size(), length)};

    GlbChunks chunks;
    for (size_t offset = header_size; offset + chunk_header_size <= length;) {
        const auto [size, type] = io::load<std::array<uint32_t, 2>>(&file[offset]);
        offset += chunk_header_size;
        if (offset + size > length) throw Error{"has a chunk that runs past the end of the file"};
        if (type == json_chunk && chunks.json.empty()) chunks.json = file.subspan(offset, size);
        if (type == binary_chunk && chunks.binary.empty()) chunks.binary = file.subspan(offset, size);
        offset += size;
    }
    if (chunks.json.empty()) throw Error{"has no JSON chunk"};
    return chunks;
}

void write_glb(io::FileBatch& batch, const std::filesystem::path& path, GlbChunks chunks) {
    const size_t json_size = chunks.json.size() + padding(chunks.json);
    const size_t binary_size = chunks.binary.size() + padding(chunks.binary);
    const size_t binary_header_size = binary_size > 0 ? chunk_header_size : 0;
    const size_t length = header_size + chunk_header_size + json_size + binary_header_size + binary_size;
    if (length > std::numeric_limits<uint32_t>::max()) {
        throw Error{path.string() + ": a .glb holds at most 4 GiB: write a .gltf"};
    }
    const std::array header{magic, version, uint32_t(length), uint32_t(json_size), json_chunk};
    const std::array binary_header{uint32_t(binary_size), binary_chunk};
    batch.add(path, {bytes_of(header), chunks.json, Bytes(padding(chunks.json), ' '),
                     bytes_of(binary_header).first(binary_header_size), chunks.binary, Bytes(padding(chunks.binary))});
}

}  // namespace sconce::gltf

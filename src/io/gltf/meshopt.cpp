#include "io/gltf/meshopt.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace sconce::gltf {
namespace {

/// Above what the codecs reach on constant data.
constexpr size_t max_ratio = 4096;
constexpr size_t max_stride = 256;

struct Mode {
    int (*decode)(void* destination, size_t count, size_t stride, const unsigned char* source, size_t size);
    size_t group;  ///< the count is a multiple of this
    bool indices;
};

struct Filter {
    void (*decode)(void* data, size_t count, size_t stride);
    size_t least_stride;
    size_t most_stride;
};

Mode mode_of(const Field& extension) {
    if (!extension["mode"]) extension["mode"].fail("is missing");
    return extension["mode"].choice<Mode>({{"ATTRIBUTES", {meshopt_decodeVertexBuffer, 1, false}},
                                           {"TRIANGLES", {meshopt_decodeIndexBuffer, 3, true}},
                                           {"INDICES", {meshopt_decodeIndexSequence, 1, true}}});
}

Filter filter_of(const Field& extension) {
    return extension["filter"].choice<Filter>({{"NONE", {nullptr, 2, max_stride}},
                                               {"OCTAHEDRAL", {meshopt_decodeFilterOct, 4, 8}},
                                               {"QUATERNION", {meshopt_decodeFilterQuat, 8, 8}},
                                               {"EXPONENTIAL", {meshopt_decodeFilterExp, 4, max_stride}},
                                               {"COLOR", {meshopt_decodeFilterColor, 4, 8}}});
}

}  // namespace

Field meshopt_extension(const Field& object) {
    const Field first = object.extension(meshopt_extensions[0]);
    return first ? first : object.extension(meshopt_extensions[1]);
}

// The library asserts these conditions, and does not report them.
size_t meshopt_size(const Field& extension) {
    const Mode mode = mode_of(extension);
    const Filter filter = filter_of(extension);
    const size_t stride = extension["byteStride"].integer();
    const size_t count = extension["count"].integer();
    const bool suits_mode = mode.indices ? stride == 2 || stride == 4 : stride % 4 == 0;
    if (!suits_mode || stride < filter.least_stride || stride > filter.most_stride) {
        extension["byteStride"].fail("does not suit the mode and filter");
    }
    if (count == 0 || count % mode.group != 0) extension["count"].fail("does not suit the mode");
    if (count * stride > extension["byteLength"].integer() * max_ratio) extension.fail("is too short for its count");
    return count * stride;
}

Bytes decode_meshopt(const Field& extension, ByteSpan compressed) {
    Bytes bytes(meshopt_size(extension));
    const size_t count = extension["count"].integer();
    const size_t stride = extension["byteStride"].integer();
    if (mode_of(extension).decode(bytes.data(), count, stride, compressed.data(), compressed.size()) != 0) {
        extension.fail("holds damaged data");
    }
    if (const Filter filter = filter_of(extension); filter.decode) filter.decode(bytes.data(), count, stride);
    return bytes;
}

Bytes encode_meshopt_attributes(ByteSpan vertices, size_t stride) {
    constexpr int level = 2;
    constexpr int version = 0;
    const size_t count = vertices.size() / stride;
    Bytes bytes(meshopt_encodeVertexBufferBound(count, stride));
    bytes.resize(
        meshopt_encodeVertexBufferLevel(bytes.data(), bytes.size(), vertices.data(), count, stride, level, version));
    return bytes;
}

Bytes encode_meshopt_triangles(std::span<const uint32_t> indices) {
    Bytes bytes(meshopt_encodeIndexBufferBound(indices.size(), size_t{std::ranges::max(indices)} + 1));
    bytes.resize(meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), indices.data(), indices.size()));
    return bytes;
}

}  // namespace sconce::gltf

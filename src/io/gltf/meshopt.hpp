// EXT_meshopt_compression and its successor KHR_meshopt_compression, which compress whole buffer views.
#pragma once

#include "io/gltf/asset.hpp"

namespace sconce::gltf {

/// Whichever of the two a buffer or a view has.
Field meshopt_extension(const Field& object);

/// The number of bytes that a view's extension decodes to, once it is checked.
size_t meshopt_size(const Field& extension);
Bytes decode_meshopt(const Field& extension, ByteSpan compressed);

// Without loss, and in the streams that both extensions allow. Triangles keep their order and winding.
Bytes encode_meshopt_attributes(ByteSpan vertices, size_t stride);
Bytes encode_meshopt_triangles(std::span<const uint32_t> indices);

}  // namespace sconce::gltf

// A primitive's arrays, decompressed but otherwise as the file stores them.
#pragma once

#include "io/gltf/array.hpp"

namespace sconce::gltf {

/// By name, such as "POSITION".
using Attributes = std::map<std::string, Array, std::less<>>;

/// All attributes are equally long.
struct Geometry {
    Topology topology = Topology::triangles;
    std::vector<uint32_t> indices;  ///< a list, never a strip, fan or loop
    Attributes attributes;
    std::vector<Attributes> targets;

    [[nodiscard]] size_t vertex_count() const { return attributes.empty() ? 0 : attributes.begin()->second.count; }
    /// Makes vertex i a copy of the former vertex `sources[i]`, and leaves the indices as they are.
    void gather(std::span<const uint32_t> sources);
};

/// 1 for "TEXCOORD_1"; nothing for other attributes.
std::optional<size_t> texcoord_set(std::string_view name);

/// Only the vertices that the primitive uses, in their order. Empty if it has no positions.
Geometry read_geometry(const ArrayReader& reader, const Field& primitive);

}  // namespace sconce::gltf

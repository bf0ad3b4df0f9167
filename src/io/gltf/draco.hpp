// KHR_draco_mesh_compression, which compresses a primitive's triangles and attributes together.
#pragma once

#include "io/gltf/geometry.hpp"

namespace sconce::gltf {

/// The triangles, and those attributes that the primitive's extension holds.
Geometry read_draco(const ArrayReader& reader, const Field& primitive);

/// The grid that an attribute's floats are rounded to.
struct Quantization {
    int bits = 0;               ///< 0: not rounded
    std::vector<float> origin;  ///< empty for normals, which lie on an octahedron
    float range = 1;
};

/// For each attribute that the primitive's extension holds.
std::map<std::string, Quantization> read_draco_grids(const ArrayReader& reader, const Field& primitive);

struct DracoMesh {
    Bytes bytes;
    std::map<std::string, uint32_t> ids;
    Geometry decoded;  ///< what a reader will get, with the attributes that were left out
};

/// Compresses the attributes that `grids` names. Values that lie on their grid stay exactly as they are.
DracoMesh encode_draco(const Geometry& geometry, const std::map<std::string, Quantization>& grids);

}  // namespace sconce::gltf

// The three byte streams of SCONCE_probe_grids, before compression.
#pragma once

#include <sconce/probe_grid.hpp>

#include "io/files.hpp"

namespace sconce::gltf {

inline constexpr size_t bytes_a_probe = 30;

struct CodedGrid {
    Bytes planes;
    Bytes corners;
    Bytes light;
};

CodedGrid encode_grid(const ProbeGrid& grid);

/// Sets the cells of a grid that has its size, and returns how many parts they have.
size_t decode_planes(io::ByteSpan planes, ProbeGrid& grid);
/// Sets its parts, and returns how many probes they use.
size_t decode_corners(io::ByteSpan corners, ProbeGrid& grid);
std::vector<Harmonics> decode_probes(io::ByteSpan light);

}  // namespace sconce::gltf

// Divides one cell of a probe grid into the regions that walls keep apart, and finds planes that run between them.
#pragma once

#include "bake/grid/lattice.hpp"

namespace sconce::baking {

/// The lattice's points in a cell and on its faces.
inline constexpr Block cell_points{glm::ivec3{Lattice::steps_a_cell + 1}};

struct CutCell {
    static constexpr uint8_t no_region = 255;

    ProbeCell cell;  ///< only its planes are set
    uint8_t region_count = 0;
    std::array<uint8_t, 8> part_regions{};
    /// `no_region` for points that are buried, or whose region is too small to get a part.
    std::array<uint8_t, cell_points.count()> point_regions{};
};

CutCell cut_cell(const Lattice& lattice, glm::ivec3 cell);

}  // namespace sconce::baking

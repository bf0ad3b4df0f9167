// Walking and checking probe grids, for those that bake, store and upload them.
#pragma once

#include <sconce/probe_grid.hpp>

#include <span>

namespace sconce {

/// Numbers the places of a box, with x varying fastest.
struct Block {
    glm::ivec3 size;

    [[nodiscard]] constexpr int count() const { return size.x * size.y * size.z; }
    [[nodiscard]] constexpr int index(glm::ivec3 at) const { return at.x + size.x * (at.y + size.y * at.z); }
    [[nodiscard]] constexpr glm::ivec3 place(int i) const {
        return {i % size.x, i / size.x % size.y, i / size.x / size.y};
    }
    [[nodiscard]] constexpr bool contains(glm::ivec3 at) const {
        return at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < size.x && at.y < size.y && at.z < size.z;
    }
};

inline constexpr Block cell_corners{{2, 2, 2}};

/// The corners of all cells. Each has a probe for every side of the walls near it.
inline Block nodes_of(const ProbeGrid& grid) { return {grid.size + 1u}; }

/// Calls `visit(probe, node)` for each corner of each part of each cell, in order.
template <class Grid, class Visit>
void for_each_corner(Grid& grid, const Visit& visit) {
    const Block cells{grid.size}, nodes = nodes_of(grid);
    for (int i = 0; i < cells.count(); ++i) {
        const glm::ivec3 first = cells.place(i);
        for (auto& part : std::span{grid.parts}.subspan(grid.cells[i].first_part, grid.cells[i].part_count())) {
            for (int corner = 0; corner < 8; ++corner)
                visit(part[corner], nodes.index(first + cell_corners.place(corner)));
        }
    }
}

/// Throws Error for grids past the limits, or whose lists do not fit together.
void check_probe_grids(std::span<const ProbeGrid> grids);

}  // namespace sconce

#include "scene/probe_grids.hpp"

#include <sconce/core.hpp>

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace sconce {
namespace {

bool is_finite(const Harmonics& probe) {
    return std::ranges::all_of(probe, [](glm::vec3 factor) { return std::isfinite(factor.r + factor.g + factor.b); });
}

/// Null if there is none.
const char* fault_of(const ProbeGrid& grid) {
    if (std::min({grid.size.x, grid.size.y, grid.size.z}) < 2) return "needs at least 2 cells along each axis";
    if (!std::isnormal(glm::determinant(grid.to_world))) return "has a matrix that cannot be inverted";
    if (grid.cells.empty()) return nullptr;
    if (grid.cells.size() != grid.cell_count()) return "does not have the cells that its size calls for";
    if (grid.parts.size() > 8 * grid.cells.size()) return "has more parts than its cells can use";
    for (const ProbeCell& cell : grid.cells) {
        if (size_t{cell.first_part} + cell.part_count() > grid.parts.size())
            return "has a cell whose parts are missing";
        if (std::ranges::count(cell.planes, glm::i8vec4{0}) + cell.plane_count() != 3)
            return "has a cell with a plane after an unused one";
    }
    for (const ProbeCorners& part : grid.parts) {
        if (std::ranges::max(part) >= grid.probes.size()) return "has a part whose probes are missing";
    }
    return std::ranges::all_of(grid.probes, is_finite) ? nullptr : "has light that is not finite";
}

}  // namespace

void check_probe_grids(std::span<const ProbeGrid> grids) {
    double cells = 0;
    for (const ProbeGrid& grid : grids) cells += double(grid.size.x) * grid.size.y * grid.size.z;
    if (grids.size() > max_probe_grids || cells > max_probe_cells) {
        throw Error{"a scene holds at most " + std::to_string(max_probe_grids) + " probe grids, with " +
                    std::to_string(max_probe_cells) + " cells in all"};
    }
    for (size_t i = 0; i < grids.size(); ++i) {
        if (const char* fault = fault_of(grids[i])) throw Error{"probe grid " + std::to_string(i) + " " + fault};
    }
}

}  // namespace sconce

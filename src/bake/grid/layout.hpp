// Gives the parts of a grid's cells their probes.
//
// Regions that meet on the face between two cells share the probes at that face's corners, so light is continuous
// wherever one can walk. Regions that a wall keeps apart get a probe each, on their own side. Molino, Bao and Fedkiw
// cut meshes this way in "A Virtual Node Algorithm for Changing Mesh Topology During Simulation".
#pragma once

#include <sconce/core.hpp>

#include "bake/grid/cutting.hpp"

namespace sconce::baking {

struct PlacedProbe {
    glm::dvec3 position;  ///< in the world
    float importance;     ///< the share of a cell's volume that it lights; less in the open air
};

class Layout {
public:
    /// Marks the corners of a cell that is solid throughout, until `fill_solid_cells`.
    static constexpr uint32_t no_probe = ~uint32_t{0};

    Layout(Lattice lattice, glm::uvec3 size);

    /// Cuts some more cells, and returns whether any remain.
    bool advance(const ParallelFor& threads);
    /// Sets the grid's cells and parts, and returns their probes.
    std::vector<PlacedProbe> finish(ProbeGrid& grid) const;

private:
    /// A place for a probe.
    struct Site {
        int point = 0;
        float cost = std::numeric_limits<float>::infinity();
        float importance = 0;
    };
    using CornerSites = std::array<Site, 8>;

    [[nodiscard]] std::vector<CornerSites> best_sites(glm::ivec3 cell, const CutCell& cut) const;

    Lattice lattice_;
    Block cells_;
    std::vector<CutCell> cuts_;
    std::vector<std::vector<CornerSites>> sites_;  ///< by cell and region
};

/// Gives each corner without a probe the dimmest one at hand.
void fill_solid_cells(ProbeGrid& grid);

}  // namespace sconce::baking

// The places where two charts meet on a smooth surface.
#pragma once

#include "bake/lightmap/finish/graph.hpp"

namespace sconce::baking {

/// One point of a surface, in each of the two charts.
struct SeamPoint {
    std::array<glm::vec2, 2> texels;
    std::array<uint16_t, 2> layers;
};

/// Points about half a texel apart. The charts may be of different meshes, and need not share vertices. Where a wall
/// stands on a seam there are none.
Task find_seams(const TexelGraph& graph, std::span<const Resolved> texels, const ParallelFor& threads,
                std::vector<SeamPoint>& points);

}  // namespace sconce::baking

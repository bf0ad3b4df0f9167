// A scene's triangles, and the tree over them, in the form that shaders read.
#pragma once

#include "gpu_scene/geometry.hpp"
#include "trace/bvh/pairs.hpp"
#include "trace/bvh/wide_tree.hpp"
#include "trace/materials.hpp"
#include "trace/placement.hpp"

namespace sconce::trace {

/// What shading needs to know of a Pair: two rows of `pair_table` in surface.wgsl.
struct PairRecord {
    PairCorners vertices{};
    uint32_t placement = 0;  ///< if it is at the top level
    uint32_t light_trail = 0;
    std::array<uint32_t, 2> unused{};
};

struct Geometry {
    /// `only_static` leaves out the meshes whose role is `dynamic`.
    Geometry(Context& context, const Scene& scene, const Pose& pose, glm::dvec3 origin, bool only_static,
             Materials& materials, std::vector<std::string>& notices);

    std::vector<gpu_scene::Vertex> vertices;
    std::vector<Placement> placements;
    std::vector<Pair> pairs{1};
    std::vector<PairRecord> pair_records{1};
    std::vector<WideNode> nodes;
    WideTree top;

    std::vector<uint32_t> emitters;  ///< the links of the pairs that give off light, which are all at the top level
    std::vector<AtlasPage> lightmapped;
};

}  // namespace sconce::trace

// The tree that light_tree.wgsl draws lamps and emissive triangles from.
#pragma once

#include "gpu_scene/lights.hpp"
#include "trace/geometry.hpp"

namespace sconce::trace {

/// Bounds where some lights are and which way they shine: three rows of `light_tree`.
struct LightNode {
    glm::vec3 center{0};
    float radius = 0;
    glm::vec3 axis{0, 0, 1};
    float cos_spread = 1;  ///< within this angle of the axis, some light is at full strength
    float intensity = 0;   ///< the sum of their peaks, in candela
    float cos_fade = 0;    ///< and it fades over this further angle
    uint32_t is_two_sided = 0;
    uint32_t link = 0;
};
static_assert(sizeof(LightNode) == 48);

struct LightTree {
    /// Over the lights that are not directional, and the geometry's emitters, whose `light_trail` it sets.
    LightTree(std::span<const gpu_scene::LightRecord> lights, Geometry& geometry, const Materials& materials,
              bool for_baking);

    std::vector<LightNode> nodes;  ///< empty without any lights
    /// Whether the root parts the sources whose direct light is baked from the others. The two then share the samples
    /// alike, or a strong real-time lamp would leave the baked ones few.
    bool is_halved = false;
};

}  // namespace sconce::trace

// Punctual lights as shaders read them.
#pragma once

#include <sconce/scene.hpp>

namespace sconce::gpu_scene {

/// Light in light.wgsl, which describes the fields.
struct LightRecord {
    static constexpr uint32_t directional = 1;
    static constexpr uint32_t in_lightmap = 2;
    static constexpr uint32_t never_baked = 4;
    static constexpr uint32_t sized = 8;  ///< by its node

    glm::vec3 position{0};
    float inverse_range = 0;
    glm::vec3 intensity{0};
    float radius = 0;
    glm::vec3 axis{0, 0, -1};
    uint32_t flags = 0;
    float cone_scale = 0;
    float cone_offset = 1;
    uint32_t first_shadow_view = 0;
    uint32_t shadow_view_count = 0;

    void set_mode(LightMode mode) {
        if (mode == LightMode::baked) flags |= in_lightmap;
        if (mode == LightMode::realtime) flags |= never_baked;
    }
    [[nodiscard]] bool is_directional() const { return (flags & directional) != 0; }
    /// Of the angle from the axis at which the light ends: -1 for a point light.
    [[nodiscard]] float outer_cosine() const { return cone_scale > 0 ? -cone_offset / cone_scale : -1; }
};
static_assert(sizeof(LightRecord) == 64);

/// A light the size of the sun.
LightRecord directional_light(glm::vec3 towards_light, glm::vec3 lux);

/// The lights that give any light, in the order of their nodes and relative to `origin`.
std::vector<LightRecord> posed_lights(const Scene& scene, const Pose& pose, glm::dvec3 origin);

}  // namespace sconce::gpu_scene

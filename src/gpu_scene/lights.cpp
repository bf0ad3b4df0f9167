#include "gpu_scene/lights.hpp"

#include <glm/geometric.hpp>

namespace sconce::gpu_scene {
namespace {

constexpr float sun_angular_radius = 0.00465f;

glm::vec3 pointing_direction(const glm::dmat4& world) {
    const glm::dvec3 back{world[2]};
    return glm::length(back) > 0 ? -glm::normalize(back) : glm::dvec3{0, 0, -1};
}

LightRecord place(const Light& light, const glm::dmat4& world, glm::dvec3 origin) {
    const glm::vec3 axis = pointing_direction(world);
    if (light.type == LightType::directional) return directional_light(-axis, light.color * light.intensity);

    LightRecord record{.position = glm::dvec3{world[3]} - origin,
                       .inverse_range = light.range.value_or(0) > 0 ? 1 / *light.range : 0,
                       .intensity = light.color * light.intensity};
    if (light.type == LightType::spot) {
        const float outer = std::cos(light.outer_cone_angle);
        record.axis = axis;
        record.cone_scale = 1 / std::max(std::cos(light.inner_cone_angle) - outer, 1e-5f);
        record.cone_offset = -outer * record.cone_scale;
    }
    return record;
}

}  // namespace

LightRecord directional_light(glm::vec3 towards_light, glm::vec3 lux) {
    return {.intensity = lux,
            .radius = sun_angular_radius,
            .axis = -glm::normalize(glm::dvec3{towards_light}),
            .flags = LightRecord::directional};
}

std::vector<LightRecord> posed_lights(const Scene& scene, const Pose& pose, glm::dvec3 origin) {
    std::vector<LightRecord> lights;
    for (Index index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (!node.light) continue;
        LightRecord light = place(scene.lights[*node.light], pose.world[index], origin);
        if (scene.baked) light.intensity *= scene.baked->light_scale;
        if (node.settings.radius) {
            light.radius = *node.settings.radius;
            light.flags |= LightRecord::sized;
        }
        light.set_mode(node.baked_mode == LightMode::automatic ? node.settings.mode : node.baked_mode);
        if (luminance(light.intensity) > 0) lights.push_back(light);
    }
    return lights;
}

}  // namespace sconce::gpu_scene

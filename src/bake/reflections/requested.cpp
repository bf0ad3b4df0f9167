#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

#include "bake/reflections/placement.hpp"

namespace sconce::baking {
namespace {

ReflectionProbe probe_at(const std::string& name, const ReflectionProbeSettings& settings, const glm::dmat4& world) {
    // The nearest frame without scale, shear or mirroring.
    const glm::dmat3 linear{world};
    const glm::dvec3 x = glm::normalize(linear[0]), z = glm::normalize(glm::cross(x, linear[1]));
    const glm::dmat3 axes{x, glm::cross(z, x), z};
    const glm::dmat3 stretch = glm::transpose(axes) * linear;
    const glm::vec3 scale{stretch[0].x, stretch[1].y, std::abs(stretch[2].z)};
    const glm::vec3 offset = stretch * glm::dvec3{settings.offset};
    const auto box_of = [&](glm::vec3 size) {
        return ProbeBox{-scale * size / 2.0f - offset, scale * size / 2.0f - offset};
    };

    const glm::vec3 size = scale * settings.size, influence = settings.influence_size.value_or(settings.size);
    if (!glm::all(glm::greaterThan(glm::min(size, influence), glm::vec3{0})) || !std::isfinite(glm::length(size)))
        throw Error{"node \"" + name + "\" has a reflection probe whose box is flat: check its size and scale"};
    return {.name = name,
            .position = world * glm::dvec4{settings.offset, 1},
            .rotation = glm::quat{glm::quat_cast(axes)},
            .box = box_of(settings.size),
            .influence = box_of(influence),
            .blend_distance = settings.blend_distance.value_or(std::min({size.x, size.y, size.z}) / 10),
            .priority = settings.priority,
            .box_projection = settings.box_projection};
}

}  // namespace

std::vector<PlacedProbe> requested_probes(const Scene& scene) {
    const Pose pose = rest_pose(scene);
    std::vector<PlacedProbe> probes;
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        if (const auto& settings = node.settings.reflection_probe)
            probes.push_back({probe_at(node.name, *settings, pose.world[i])});
    }
    if (probes.size() > max_reflection_probes) {
        throw Error{std::to_string(probes.size()) + " nodes have a reflection probe, but the limit is " +
                    std::to_string(max_reflection_probes)};
    }
    return probes;
}

}  // namespace sconce::baking

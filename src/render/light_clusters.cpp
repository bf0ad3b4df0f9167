#include "render/light_clusters.hpp"

#include <glm/matrix.hpp>

namespace sconce::render {
namespace {

using Sphere = LightClusters::Sphere;

/// Around all that the light reaches. One with no range reaches everything, however faintly.
Sphere reach(const gpu_scene::LightRecord& light) {
    if (light.inverse_range == 0) return {light.position, INFINITY};
    const float range = 1 / light.inverse_range;
    const float cosine = std::max(light.outer_cosine(), 0.0f);
    if (cosine * cosine > 0.5f) return {light.position + light.axis * (range / (2 * cosine)), range / (2 * cosine)};
    return {light.position + light.axis * (range * cosine), range * std::sqrt(1 - cosine * cosine)};
}

glm::vec4 normalized(glm::vec4 plane) { return plane / glm::length(glm::vec3{plane}); }

}  // namespace

void LightClusters::assign(std::span<const gpu_scene::LightRecord> lights, const View& view) {
    std::ranges::fill(masks, 0);
    spheres_.clear();
    float farthest = 0;
    for (const gpu_scene::LightRecord& light : lights) {
        const auto [center, radius] = spheres_.emplace_back(reach(light));
        if (std::isfinite(radius)) farthest = std::max(farthest, glm::dot(center - view.eye, view.forward) + radius);
    }
    if (farthest > 0) first_slab_depth = farthest / std::exp2((slab_count - 1) / slabs_per_octave);

    // The plane at which a slab starts, facing into it.
    const glm::mat4 rows = glm::transpose(view.view_projection);
    const auto boundary = [&](int axis, uint32_t slab) {
        if (axis < 2) return normalized(rows[axis] - rows[3] * (2.0f * slab / slab_count - 1));
        const float depth = first_slab_depth * std::exp2(slab / slabs_per_octave);
        return glm::vec4{view.forward, -glm::dot(view.eye, view.forward) - depth};
    };

    for (int axis = 0; axis < 3; ++axis) {
        for (uint32_t slab = 0; slab < slab_count; ++slab) {
            // The outermost slabs are open on their outer sides.
            const glm::vec4 start = slab == 0 ? glm::vec4{0} : boundary(axis, slab);
            const glm::vec4 end = slab + 1 == slab_count ? glm::vec4{0} : -boundary(axis, slab + 1);
            for (uint32_t light = 0; light < spheres_.size(); ++light) {
                const glm::vec4 center{spheres_[light].center, 1};
                if (std::min(glm::dot(start, center), glm::dot(end, center)) >= -spheres_[light].radius)
                    masks[(axis * slab_count + slab) * words + light / 32] |= 1u << (light % 32);
            }
        }
    }
}

}  // namespace sconce::render

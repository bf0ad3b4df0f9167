#include <sconce/viewpoint.hpp>

#include "scene/parts.hpp"
#include "scene/viewpoint/inside.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace sconce {
namespace {

constexpr size_t triangle_budget = 4'000'000;  // more would not change the voxels
constexpr float framing_fov = 0.6f;
constexpr double framing_margin = 1.08;

Voxels voxelize(const Scene& scene, const Pose& pose, std::span<const Part> parts, const Bounds& box) {
    size_t triangles = 0;
    for (const Part& part : parts) triangles += part.primitive ? part.primitive->indices.size() / 3 : 0;
    Voxels voxels{box};
    for (const Part& part : parts) {
        if (!part.primitive) continue;
        const bool two_sided = scene.materials[part.primitive->material].double_sided;
        voxels.add(*part.primitive, pose.world[part.node], two_sided, 1 + triangles / triangle_budget);
    }
    return voxels;
}

/// From the front, a little above and to the right; or squarely, at something flat.
glm::dvec3 towards_viewer(glm::dvec3 extent) {
    const double flat = 0.12 * glm::length(extent);
    if (extent.z < flat && extent.y >= extent.z) return {0, 0, 1};
    if (extent.y < flat) return {0, 1, 0.8};
    return extent.x < flat ? glm::dvec3{1, 0.1, 0.3} : glm::dvec3{0.5, 0.35, 1};
}

/// From where the opening fills the picture's width.
Viewpoint looking_in(const Bounds& box, glm::dvec3 side, Size size) {
    const double depth = glm::dot(box.extent(), glm::abs(side)), width = box.extent().x + box.extent().z - depth;
    const double distance = 0.48 * width / std::tan(indoor_fov / 2) * size.height / size.width;
    return look_at(box.center() + (depth / 2 + distance) * side, box.center(), indoor_fov);
}

Viewpoint framing(const Bounds& box, Size size) {
    const glm::dvec3 back = glm::normalize(towards_viewer(box.extent()));
    const glm::dmat4 turn = look_at(back, {}, framing_fov).world;
    const double slope = std::tan(framing_fov / 2) / framing_margin, aspect = double(size.width) / size.height;
    double distance = 0.6 * glm::length(box.extent());
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 offset = box.extent() * (glm::dvec3{corner & 1, corner >> 1 & 1, corner >> 2} - 0.5);
        const glm::dvec3 seen = offset * glm::dmat3{turn};
        distance = std::max(distance, seen.z + std::max(std::abs(seen.x) / aspect, std::abs(seen.y)) / slope);
    }
    return look_at(box.center() + distance * back, box.center(), framing_fov);
}

}  // namespace

Viewpoint automatic_viewpoint(const Scene& scene, const Pose& pose, Size size) {
    const std::vector<Part> parts = parts_of(scene, pose);
    Bounds box;
    for (const Part& part : without_backdrops(parts)) box.add(part.bounds);
    if (box.empty()) box.add(glm::dvec3{0});
    if (box.min == box.max) return framing({box.min - 1.0, box.max + 1.0}, size);

    // A house may stand on the ground plane, with no floor of its own.
    Bounds with_ground = box;
    with_ground.min.y -= 0.02 * box.extent().y;
    const Voxels voxels = voxelize(scene, pose, parts, with_ground);
    if (const auto side = open_side(voxels)) return looking_in(box, *side, size);
    const auto inside = view_from_inside(voxels);
    return inside ? *inside : framing(box, size);
}

}  // namespace sconce

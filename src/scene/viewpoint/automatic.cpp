#include <sconce/viewpoint.hpp>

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

/// One primitive in the world. A deformed or instanced mesh is one part without a primitive.
struct Part {
    Bounds bounds;
    const Primitive* primitive = nullptr;
    size_t node = 0;

    [[nodiscard]] double span() const { return glm::length(bounds.extent()); }
};

/// The largest come first.
std::vector<Part> parts_of(const Scene& scene, const Pose& pose) {
    std::vector<std::vector<Bounds>> local(scene.meshes.size());
    for (size_t i = 0; i < local.size(); ++i) {
        for (const Primitive& primitive : scene.meshes[i].primitives) local[i].push_back(bounds(primitive));
    }
    const std::vector<Bounds> whole = node_bounds(scene, pose);
    std::vector<Part> parts;
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        if (!node.mesh) continue;
        if (node.skin || !node.instances.empty() || !node.morph_weights.empty()) {
            parts.push_back({whole[i]});
            continue;
        }
        for (size_t p = 0; p < local[*node.mesh].size(); ++p)
            parts.push_back(
                {local[*node.mesh][p].transformed(pose.world[i]), &scene.meshes[*node.mesh].primitives[p], i});
    }
    std::erase_if(parts, [](const Part& part) { return part.bounds.empty() || !std::isfinite(part.span()); });
    std::ranges::stable_sort(parts, std::greater{}, &Part::span);
    return parts;
}

/// A ground plane under `subject`, or a dome far around it.
bool is_backdrop(const Part& part, const Bounds& subject) {
    const double ratio = part.span() / glm::length(subject.extent());
    const bool ground = part.bounds.extent().y < 0.05 * part.span() && part.bounds.max.y <= subject.center().y;
    const glm::dvec3 middle = subject.center();
    const bool around = glm::clamp(middle, part.bounds.min, part.bounds.max) == middle;
    return std::isfinite(ratio) && ((ground && ratio > 1.5) || (around && ratio > 4));
}

/// `parts` without as many of the largest as are all backdrops to the rest.
std::span<const Part> without_backdrops(std::span<const Part> parts) {
    constexpr size_t most_backdrops = 8;
    Bounds rest;
    for (size_t first = parts.size(); first-- > 1;) {
        rest.add(parts[first].bounds);
        const auto behind = [&](const Part& part) { return is_backdrop(part, rest); };
        if (first <= most_backdrops && std::ranges::all_of(parts.first(first), behind)) return parts.subspan(first);
    }
    return parts;
}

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

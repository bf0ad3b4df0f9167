#include "scene/parts.hpp"

#include <algorithm>
#include <cmath>

namespace sconce {
namespace {

/// A ground plane under `subject`, or a dome far around it.
bool is_backdrop(const Part& part, const Bounds& subject) {
    const double ratio = part.span() / glm::length(subject.extent());
    const bool ground = part.bounds.extent().y < 0.05 * part.span() && part.bounds.max.y <= subject.center().y;
    const glm::dvec3 middle = subject.center();
    const bool around = glm::clamp(middle, part.bounds.min, part.bounds.max) == middle;
    return std::isfinite(ratio) && ((ground && ratio > 1.5) || (around && ratio > 4));
}

}  // namespace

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

}  // namespace sconce

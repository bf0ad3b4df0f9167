#include "unwrap/scene/users.hpp"

#include "unwrap/scene/contents.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <iterator>

namespace sconce::unwrapping {
namespace {

// How much more one instance may be stretched along some axis than along another, against the first of its group.
constexpr double most_unevenness = 1.5;
constexpr size_t most_copied_vertices = 1'000'000;

/// Only the axes along which the mesh has an extent count.
bool stretch_alike(const glm::dmat4& a, const glm::dmat4& b, glm::dvec3 extent) {
    double least = std::numeric_limits<double>::infinity();
    double most = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double ratio = glm::length(a[axis]) / glm::length(b[axis]);
        if (extent[axis] == 0 || !std::isnormal(ratio)) continue;
        least = std::min(least, ratio);
        most = std::max(most, ratio);
    }
    return most <= most_unevenness * least;
}

struct Grouping {
    std::vector<Users> groups;
    size_t copied_vertices = 0;
    size_t copies = 0;
    size_t uneven_instances = 0;

    void add_mesh(const Scene& scene, const Pose& pose, Index mesh, std::span<const Index> nodes);
};

void Grouping::add_mesh(const Scene& scene, const Pose& pose, Index mesh, std::span<const Index> nodes) {
    Bounds box;
    size_t vertices = 0;
    for (const Primitive& primitive : scene.meshes[mesh].primitives) {
        box.add(bounds(primitive));
        vertices += primitive.positions.size();
    }
    const size_t first = groups.size();
    for (const Index node : nodes) {
        const std::vector<glm::dmat4> transforms = copies_of(scene, pose, node);
        const auto suits = [&](size_t group, const glm::dmat4& transform) {
            return stretch_alike(transform, groups[group].instances[0].transform, box.extent());
        };
        size_t group = first;
        while (group < groups.size() && !suits(group, transforms[0])) ++group;
        if (group == groups.size() && group > first) {
            copied_vertices += vertices;
            if (copied_vertices > most_copied_vertices) group = first;
            copies += group != first;
        }
        if (group == groups.size()) groups.push_back({mesh});
        groups[group].nodes.push_back(node);
        for (const glm::dmat4& transform : transforms) {
            groups[group].instances.push_back({transform, scene.nodes[node].settings.texel_scale});
            uneven_instances += !suits(group, transform);
        }
    }
}

}  // namespace

std::vector<Users> find_users(const Scene& scene, const std::vector<bool>& wanted, std::vector<std::string>& notices) {
    std::vector<std::vector<Index>> by_mesh(scene.meshes.size());
    for (Index node = 0; node < scene.nodes.size(); ++node) {
        if (node < wanted.size() && !wanted[node]) continue;
        if (belongs_in_atlas(scene.nodes[node])) by_mesh[*scene.nodes[node].mesh].push_back(node);
    }
    const Pose pose = rest_pose(scene);
    Grouping grouping;
    for (Index mesh = 0; mesh < by_mesh.size(); ++mesh) {
        if (std::ranges::any_of(scene.meshes[mesh].primitives, has_triangles))
            grouping.add_mesh(scene, pose, mesh, by_mesh[mesh]);
    }
    if (grouping.copies > 0) {
        notices.push_back("Meshes copied for nodes that stretch them out of shape: " + std::to_string(grouping.copies));
    }
    if (grouping.uneven_instances > 0) {
        notices.push_back("Instances whose density is uneven, because they stretch a shared mesh out of shape: " +
                          std::to_string(grouping.uneven_instances));
    }
    return std::move(grouping.groups);
}

}  // namespace sconce::unwrapping

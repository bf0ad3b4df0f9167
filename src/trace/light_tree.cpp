#include "trace/light_tree.hpp"

#include <glm/geometric.hpp>

#include <bit>
#include <numbers>

namespace sconce::trace {
namespace {

constexpr uint32_t lamp_link = 0x4000'0000;  ///< LINK_LAMP in light_tree.wgsl
constexpr float pi = std::numbers::pi_v<float>;
/// A trail is 32 bits, of which one marks its end.
constexpr uint32_t deepest = 31;

float angle_between(glm::vec3 a, glm::vec3 b) { return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)); }

struct Cone {
    glm::vec3 axis{0, 0, 1};
    float spread = 0;

    /// The narrowest around both.
    [[nodiscard]] Cone joined(const Cone& other) const {
        const float apart = angle_between(axis, other.axis);
        if (spread >= std::min(apart + other.spread, pi)) return *this;
        if (other.spread >= std::min(apart + spread, pi)) return other;
        const float joint = (spread + apart + other.spread) / 2;
        const glm::vec3 across = other.axis - axis * glm::dot(axis, other.axis);
        if (joint >= pi || (apart > 3 && glm::length(across) < 1e-3f)) return {axis, pi};
        if (glm::length(across) < 1e-3f) return {axis, std::max(spread, apart + other.spread)};
        return {axis * std::cos(joint - spread) + glm::normalize(across) * std::sin(joint - spread), joint};
    }
};

struct Cluster {
    Aabb box;
    Cone cone;
    float fade = pi / 2;
    float intensity = 0;
    bool is_two_sided = false;
    uint32_t link = 0;

    [[nodiscard]] Cluster joined(Cluster other) const {
        other.is_two_sided |= is_two_sided;
        if (other.is_two_sided && glm::dot(cone.axis, other.cone.axis) < 0) other.cone.axis = -other.cone.axis;
        other.box.add(box);
        return {other.box, cone.joined(other.cone), std::max(fade, other.fade), intensity + other.intensity,
                other.is_two_sided};
    }
    [[nodiscard]] LightNode node() const {
        return {box.center(), glm::length(box.extent()) / 2,
                cone.axis,    std::cos(cone.spread),
                intensity,    std::cos(fade),
                is_two_sided, link};
    }
};

Cluster lamp_cluster(const gpu_scene::LightRecord& light, uint32_t index) {
    Cluster cluster{{light.position, light.position}, {light.axis, pi}};
    if (light.cone_scale > 0) {
        cluster.cone.spread = std::acos(std::clamp((1 - light.cone_offset) / light.cone_scale, -1.0f, 1.0f));
        cluster.fade = std::acos(light.outer_cosine()) - cluster.cone.spread + 0.01f;
    }
    cluster.intensity = luminance(light.intensity);
    cluster.link = lamp_link | index;
    return cluster;
}

Cluster emitter_cluster(const Pair& pair, uint32_t link, float radiance) {
    Cluster cluster{.is_two_sided = (link & link::one_sided) == 0, .link = link};
    for (const glm::vec3& edge : {glm::vec3{0}, pair.ab, pair.ac, pair.ad}) cluster.box.add(pair.a + edge);
    for (const glm::dvec3 normal : {glm::cross(pair.ab, pair.ac), glm::cross(pair.ac, pair.ad)}) {
        if (glm::length(normal) == 0) continue;
        const Cone cone{glm::normalize(normal)};
        cluster.cone = cluster.intensity > 0 ? cluster.cone.joined(cone) : cone;
        cluster.intensity += float(radiance * glm::length(normal) / 2);
    }
    return cluster;
}

/// At the middle of their extent, which keeps the triangles of one lamp together; or in halves if depth runs short.
size_t split(std::span<Cluster> clusters, uint32_t depth) {
    Aabb centers;
    for (const Cluster& cluster : clusters) centers.add(cluster.box.center());
    const int axis = centers.longest_axis();
    const auto place = [&](const Cluster& cluster) { return cluster.box.center()[axis]; };
    if (depth + std::bit_width(clusters.size()) < deepest) {
        const auto is_below = [&](const Cluster& cluster) { return place(cluster) < centers.center()[axis]; };
        const size_t front = std::partition(clusters.begin(), clusters.end(), is_below) - clusters.begin();
        if (front > 0) return front;
    }
    std::ranges::nth_element(clusters, clusters.begin() + clusters.size() / 2, {}, place);
    return clusters.size() / 2;
}

struct Builder {
    /// The first child gets `front` clusters, or if that is 0, those on one side.
    Cluster build(std::span<Cluster> clusters, size_t index, uint32_t depth, uint32_t turns, size_t front = 0) {
        Cluster whole = clusters.front();
        if (clusters.size() > 1) {
            if (front == 0) front = split(clusters, depth);
            const size_t children = nodes.size();
            nodes.resize(children + 2);
            const Cluster first = build(clusters.first(front), children, depth + 1, turns);
            whole = first.joined(build(clusters.subspan(front), children + 1, depth + 1, turns | 1u << depth));
            whole.link = children;
        } else if (whole.link & link::leaf) {
            pair_records[whole.link & link::index_mask].light_trail = turns | 1u << depth;
        }
        nodes[index] = whole.node();
        return whole;
    }

    std::vector<PairRecord>& pair_records;
    std::vector<LightNode> nodes{1};
};

}  // namespace

LightTree::LightTree(std::span<const gpu_scene::LightRecord> lights, Geometry& geometry, const Materials& materials,
                     bool for_baking) {
    std::vector<Cluster> clusters;
    for (uint32_t i = 0; i < lights.size(); ++i) {
        if (!lights[i].is_directional()) clusters.push_back(lamp_cluster(lights[i], i));
    }
    for (const uint32_t link : geometry.emitters) {
        const uint32_t index = link & link::index_mask;
        const uint32_t material = geometry.placements[geometry.pair_records[index].placement].material;
        const Cluster cluster = emitter_cluster(geometry.pairs[index], link, materials.mean_radiance(material));
        if (cluster.intensity > 0) clusters.push_back(cluster);
    }
    if (clusters.empty()) return;
    Builder builder{geometry.pair_records};
    const auto is_baked = [&](const Cluster& cluster) {
        return cluster.link & link::leaf ||
               lights[cluster.link - lamp_link].flags & gpu_scene::LightRecord::in_lightmap;
    };
    const size_t baked = std::stable_partition(clusters.begin(), clusters.end(), is_baked) - clusters.begin();
    is_halved = for_baking && baked > 0 && baked < clusters.size();
    builder.build(clusters, 0, 0, 0, is_halved ? baked : 0);
    nodes = std::move(builder.nodes);
}

}  // namespace sconce::trace

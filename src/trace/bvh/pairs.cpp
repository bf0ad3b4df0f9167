#include "trace/bvh/pairs.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace sconce::trace {
namespace {

constexpr uint32_t none = UINT32_MAX;

/// Edge e runs from `indices[e]` to the next corner of its triangle.
uint32_t next_edge(uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }

/// For each vertex, a chain of the edges that leave it.
struct EdgeChains {
    EdgeChains(size_t vertex_count, std::span<const uint32_t> indices)
        : first(vertex_count, none), next(indices.size()) {
        for (uint32_t edge = indices.size(); edge-- > 0;) next[edge] = std::exchange(first[indices[edge]], edge);
    }
    std::vector<uint32_t> first;
    std::vector<uint32_t> next;
};

}  // namespace

std::vector<PairCorners> pair_triangles(std::span<const glm::vec3> positions, std::span<const uint32_t> indices) {
    constexpr int longest_search = 16;  // the hub of a fan has any number of edges
    const auto corner = [&](uint32_t edge) { return positions[indices[edge]]; };
    const auto box_of = [&](uint32_t triangle) {
        Aabb box;
        for (uint32_t i = 0; i < 3; ++i) box.add(corner(3 * triangle + i));
        return box;
    };
    std::vector<bool> is_done(indices.size() / 3);
    for (uint32_t i = 0; i < is_done.size(); ++i) {
        const glm::dvec3 a = corner(3 * i);
        is_done[i] = glm::cross(glm::dvec3{corner(3 * i + 1)} - a, glm::dvec3{corner(3 * i + 2)} - a) == glm::dvec3{0};
    }

    const EdgeChains edges{positions.size(), indices};
    std::vector<PairCorners> pairs;
    for (uint32_t triangle = 0; triangle < is_done.size(); ++triangle) {
        if (is_done[triangle]) continue;
        is_done[triangle] = true;
        const Aabb own = box_of(triangle);
        const uint32_t* lone = &indices[3 * triangle];
        PairCorners best{lone[0], lone[1], lone[2], lone[0]};
        uint32_t partner = none;
        float least_growth = 1;  // the joint box over the two apart
        for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            const uint32_t c = indices[edge];
            const uint32_t a = indices[next_edge(edge)];
            uint32_t twin = edges.first[a];
            for (int i = 0; i < longest_search && twin != none; ++i, twin = edges.next[twin]) {
                if (indices[next_edge(twin)] != c || is_done[twin / 3]) continue;
                Aabb joint = box_of(twin / 3);
                const float apart = joint.half_area() + own.half_area();
                joint.add(own);
                if (joint.half_area() >= least_growth * apart) continue;
                least_growth = joint.half_area() / apart;
                partner = twin / 3;
                best = {a, indices[next_edge(next_edge(edge))], c, indices[next_edge(next_edge(twin))]};
            }
        }
        if (partner != none) is_done[partner] = true;
        pairs.push_back(best);
    }
    return pairs;
}

}  // namespace sconce::trace

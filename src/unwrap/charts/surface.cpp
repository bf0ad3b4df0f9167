#include "unwrap/charts/surface.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace sconce::unwrapping {
namespace {

constexpr double sliver_aspect = 1e-4;      // a face's width over its length
constexpr double float_rounding = 0x1p-21;  // a sliver narrower than this share of its coordinates is a line
constexpr double farthest_point = 1e30;     // metres

size_t hash(glm::vec3 position) {
    uint64_t bits = 0;
    // Adding zero makes -0 and 0 alike.
    for (int axis = 0; axis < 3; ++axis) {
        bits = (std::rotl(bits, 29) ^ std::bit_cast<uint32_t>(position[axis] + 0.0f)) * 0x9e3779b97f4a7c15;
    }
    return bits >> 32;
}

Task weld(UnwrapSurface source, glm::dmat3 to_world, Surface& surface) {
    const std::span positions = source.positions;
    std::vector<uint32_t> table(std::bit_ceil(2 * positions.size()), none);
    std::vector<uint32_t> point_of(positions.size(), none);
    const auto find_point = [&](uint32_t vertex) {
        size_t slot = hash(positions[vertex]) & (table.size() - 1);
        for (; table[slot] != none; slot = (slot + 1) & (table.size() - 1)) {
            if (positions[table[slot]] == positions[vertex]) return point_of[table[slot]];
        }
        table[slot] = vertex;
        const glm::dvec3 point = to_world * glm::dvec3{positions[vertex]};
        if (!glm::all(glm::lessThan(glm::abs(point), glm::dvec3{farthest_point}))) {
            throw Error{"position " + std::to_string(vertex) + " must be finite, and within 1e30 m"};
        }
        surface.points.push_back(point);
        return static_cast<uint32_t>(surface.points.size() - 1);
    };

    Pacer pacer;
    surface.corners.reserve(source.indices.size());
    for (const uint32_t vertex : source.indices) {
        if (vertex >= positions.size()) {
            throw Error{"index " + std::to_string(vertex) + " must be below the number of positions, " +
                        std::to_string(positions.size())};
        }
        if (point_of[vertex] == none) point_of[vertex] = find_point(vertex);
        surface.corners.push_back(point_of[vertex]);
        co_await pacer.step();
    }
}

Face measure(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    const double twice_area = glm::length(normal);
    const double length_squared = std::max({glm::dot(b - a, b - a), glm::dot(c - a, c - a), glm::dot(c - b, c - b)});
    const double rounding = float_rounding * std::max({glm::length(a), glm::length(b), glm::length(c)});
    if (twice_area <= sliver_aspect * length_squared && twice_area <= rounding * std::sqrt(length_squared)) return {};
    return {.normal = normal / twice_area,
            .area = twice_area / 2,
            .width = static_cast<float>(twice_area / std::sqrt(length_squared)),
            .sliver = twice_area < sliver_aspect * length_squared};
}

/// Of the edges between two points, joins each with the opposite one whose face continues its own best.
void pair_up(std::span<const uint64_t> edges, Surface& surface) {
    constexpr size_t most_candidates = 16;
    for (size_t i = 0; i + 1 < edges.size(); ++i) {
        const auto edge = static_cast<uint32_t>(edges[i]);
        if (surface.twins[edge] != none) continue;
        uint32_t best = none;
        double best_agreement = edges.size() == 2 ? -2 : 0;
        for (size_t j = i + 1; j < std::min(edges.size(), i + most_candidates); ++j) {
            const auto other = static_cast<uint32_t>(edges[j]);
            if (surface.twins[other] != none || surface.corners[other] == surface.corners[edge]) continue;
            const double agreement = glm::dot(surface.faces[edge / 3].normal, surface.faces[other / 3].normal);
            if (agreement <= best_agreement) continue;
            best = other;
            best_agreement = agreement;
        }
        if (best == none) continue;
        surface.twins[edge] = best;
        surface.twins[best] = edge;
    }
}

/// Sorts the edges by their lower point (by counting), then by their higher one, which brings twins together.
Task find_twins(Surface& surface) {
    const auto edge_count = static_cast<uint32_t>(surface.corners.size());
    const auto ends = [&](uint32_t edge) {
        return std::minmax(surface.corners[edge], surface.corners[next_corner(edge)]);
    };
    Pacer pacer;
    std::vector<uint32_t> cursors(surface.points.size() + 1);
    for (uint32_t edge = 0; edge < edge_count; ++edge) {
        if (surface.faces[edge / 3].area > 0) ++cursors[ends(edge).first + 1];
    }
    std::partial_sum(cursors.begin(), cursors.end(), cursors.begin());
    std::vector<uint64_t> edges(cursors.back());
    for (uint32_t edge = 0; edge < edge_count; ++edge) {
        const auto [low, high] = ends(edge);
        if (surface.faces[edge / 3].area > 0) edges[cursors[low]++] = uint64_t{high} << 32 | edge;
        co_await pacer.step();
    }

    surface.twins.assign(edge_count, none);
    auto first = edges.begin();
    for (const uint32_t cursor : cursors) {
        const auto end = edges.begin() + cursor;
        std::sort(first, end);
        while (first != end) {
            const auto last = std::find_if(first, end, [&](uint64_t edge) { return edge >> 32 != *first >> 32; });
            pair_up({first, last}, surface);
            first = last;
        }
        co_await pacer.step();
    }
}

Task find_islands(Surface& surface) {
    std::vector<uint32_t> parents(surface.points.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root = [&](uint32_t corner) {
        uint32_t point = surface.corners[corner];
        while (parents[point] != point) point = parents[point] = parents[parents[point]];
        return point;
    };
    Pacer pacer;
    for (uint32_t face = 0; face < surface.faces.size(); ++face) {
        if (surface.faces[face].area == 0) continue;
        const uint32_t roots[] = {root(3 * face), root(3 * face + 1), root(3 * face + 2)};
        for (const uint32_t point : roots) parents[point] = std::ranges::min(roots);
        co_await pacer.step();
    }

    std::vector<uint32_t> island_of(surface.points.size(), none);
    for (uint32_t face = 0; face < surface.faces.size(); ++face) {
        if (surface.faces[face].area == 0) continue;
        uint32_t& index = island_of[root(3 * face)];
        if (index == none) {
            index = static_cast<uint32_t>(surface.islands.size());
            surface.islands.emplace_back();
        }
        Island& island = surface.islands[index];
        island.faces.push_back(face);
        island.area += surface.faces[face].area;
        for (uint32_t k = 0; k < 3; ++k) island.bounds.add(surface.position(3 * face + k));
        co_await pacer.step();
    }
}

}  // namespace

Task connect(UnwrapSurface source, glm::dmat3 to_world, Surface& surface) {
    if (source.indices.size() % 3 != 0 || source.indices.size() >= none) {
        throw Error{"indices has " + std::to_string(source.indices.size()) +
                    " entries, but must have three for each triangle, and under 2^32"};
    }
    co_await weld(source, to_world, surface);
    Pacer pacer;
    surface.faces.reserve(surface.corners.size() / 3);
    for (uint32_t corner = 0; corner < surface.corners.size(); corner += 3) {
        surface.faces.push_back(
            measure(surface.position(corner), surface.position(corner + 1), surface.position(corner + 2)));
        co_await pacer.step();
    }
    co_await find_twins(surface);
    co_await find_islands(surface);
}

}  // namespace sconce::unwrapping

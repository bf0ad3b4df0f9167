// Triangles that share an edge are stored and tested together, which halves the tree.
#pragma once

#include <sconce/core.hpp>

#include <array>
#include <span>
#include <vector>

#include "trace/bvh/aabb.hpp"

namespace sconce::trace {

/// The vertices of the triangles (a, b, c) and (a, c, d). A lone triangle has d = a.
using PairCorners = std::array<uint32_t, 4>;

/// Pair in traversal.wgsl.
struct Pair {
    glm::vec3 a{0};
    glm::vec3 ab{0};
    glm::vec3 ac{0};
    glm::vec3 ad{0};
};
static_assert(sizeof(Pair) == 48);

/// Leaves out triangles that have no area.
std::vector<PairCorners> pair_triangles(std::span<const glm::vec3> positions, std::span<const uint32_t> indices);

/// Gives the pairs that fill their boxes worst several smaller ones. `references` link to `pairs`.
void split_references(std::vector<Reference>& references, std::span<const Pair> pairs);

}  // namespace sconce::trace

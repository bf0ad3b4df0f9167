// A binary tree of boxes, by the binned surface area heuristic: Wald, "On fast Construction of SAH-based Bounding
// Volume Hierarchies".
#pragma once

#include <sconce/core.hpp>

#include <array>
#include <vector>

#include "trace/bvh/aabb.hpp"

namespace sconce::trace {

/// The same for any number of threads.
struct BinaryTree {
    struct Node {
        Aabb box;
        std::array<uint32_t, 2> children;
    };
    /// Marks a child as one of `leaves`.
    static constexpr uint32_t leaf = 1u << 31;

    /// Below `deepest_heuristic` levels it splits in halves, which keeps the tree shallow whatever the boxes are.
    BinaryTree(std::vector<Reference> references, uint32_t deepest_heuristic, const ParallelFor& threads);

    [[nodiscard]] const Aabb& box(uint32_t child) const {
        return child & leaf ? leaves[child - leaf].box : nodes[child].box;
    }

    std::vector<Reference> leaves;  ///< at least one
    std::vector<Node> nodes;
    uint32_t root = 0;
};

}  // namespace sconce::trace

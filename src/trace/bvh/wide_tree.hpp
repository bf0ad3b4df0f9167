// The tree that rays walk: four children to a node, with boxes of 8 bits.
#pragma once

#include <sconce/core.hpp>

#include <array>
#include <vector>

#include "trace/bvh/aabb.hpp"

namespace sconce::trace {

/// The flags of a link, as in traversal.wgsl. A link without any is the index of a node.
namespace link {
inline constexpr uint32_t leaf = 0x8000'0000;
inline constexpr uint32_t instance = 0xc000'0000;
inline constexpr uint32_t clear = 0x2000'0000;
inline constexpr uint32_t one_sided = 0x1000'0000;
inline constexpr uint32_t index_mask = 0x07ff'ffff;
/// The first pair of triangles has no area.
inline constexpr uint32_t nothing = leaf;
}  // namespace link

/// Node in traversal.wgsl, which describes the fields.
struct WideNode {
    glm::vec3 origin;
    uint32_t low_x;
    glm::vec3 scale;
    uint32_t low_y;
    uint32_t low_z;
    std::array<uint32_t, 3> high;
    std::array<uint32_t, 4> links;
};
static_assert(sizeof(WideNode) == 64);

/// STACK_SIZE in traversal.wgsl.
inline constexpr uint32_t stack_size = 96;

struct WideTree {
    uint32_t root = link::nothing;
    uint32_t stack_need = 0;  ///< the most links that a ray may have to remember
    Aabb box;
};

/// Appends a tree over `references` to `nodes`, shallow enough for `most_stack`.
WideTree build_tree(const std::vector<Reference>& references, uint32_t most_stack, std::vector<WideNode>& nodes,
                    const ParallelFor& threads);

}  // namespace sconce::trace

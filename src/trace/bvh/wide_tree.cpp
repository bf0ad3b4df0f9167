// The collapse and the quantized boxes follow Ylitie et al., "Efficient Incoherent Ray Traversal on GPUs Through
// Compressed Wide BVHs".
#include "trace/bvh/wide_tree.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "trace/bvh/binary_tree.hpp"

namespace sconce::trace {
namespace {

constexpr uint32_t width = 4;

struct Children {
    std::array<uint32_t, width> list;
    uint32_t count = 0;
};

/// Finds the binary nodes to keep, so that the wide nodes' total area is least.
class Collapse {
public:
    explicit Collapse(const BinaryTree& tree) : tree_(tree), costs_(tree.nodes.size()) { measure(tree.root); }

    [[nodiscard]] Children children_of(uint32_t node) const {
        Children children;
        open(node, width, children);
        return children;
    }

private:
    /// Of a subtree that may take this many of its parent's slots.
    [[nodiscard]] float cost(uint32_t child, uint32_t slots) const {
        return child & BinaryTree::leaf ? 0 : costs_[child][slots - 1];
    }

    /// The least cost of sharing the slots between a node's two sides, and how many the first side gets.
    [[nodiscard]] std::pair<float, uint32_t> share(uint32_t node, uint32_t slots) const {
        const auto [left, right] = tree_.nodes[node].children;
        std::pair best{cost(left, 1) + cost(right, slots - 1), 1u};
        for (uint32_t i = 2; i < slots; ++i) best = std::min(best, {cost(left, i) + cost(right, slots - i), i});
        return best;
    }

    void measure(uint32_t node) {
        if (node & BinaryTree::leaf) return;
        for (const uint32_t child : tree_.nodes[node].children) measure(child);
        auto& costs = costs_[node];
        costs[0] = tree_.nodes[node].box.half_area() + share(node, width).first;
        for (uint32_t slots = 2; slots < width; ++slots)
            costs[slots - 1] = std::min(costs[0], share(node, slots).first);
    }

    void open(uint32_t node, uint32_t slots, Children& children) const {
        const uint32_t first = share(node, slots).second;
        const auto [left, right] = tree_.nodes[node].children;
        for (const auto& [child, allowed] : {std::pair{left, first}, std::pair{right, slots - first}}) {
            if (cost(child, allowed) < cost(child, 1)) {
                open(child, allowed, children);
            } else {
                children.list[children.count++] = child;
            }
        }
    }

    const BinaryTree& tree_;
    std::vector<std::array<float, width - 1>> costs_;
};

/// Rounds outwards, with a margin for the shader's arithmetic. Unused slots get boxes that are inside out.
WideNode quantize(const Aabb& whole, std::span<const Aabb> parts) {
    constexpr double margin = 1.0 / 256;
    WideNode node{};
    const std::array low{&node.low_x, &node.low_y, &node.low_z};
    for (int axis = 0; axis < 3; ++axis) {
        const float precision = 0x1p-21f * std::max({std::abs(whole.min[axis]), std::abs(whole.max[axis]), 1e-20f});
        const float step = (whole.extent()[axis] + 4 * precision) / 254.9f;
        node.scale[axis] = 256 * step;
        node.origin[axis] = whole.min[axis] - precision - 256.01f * step;
        const auto steps = [&](float value) { return (double{value} - node.origin[axis]) / step - 256; };
        for (uint32_t slot = 0; slot < width; ++slot) {
            const bool is_used = slot < parts.size();
            const double from = is_used ? std::floor(steps(parts[slot].min[axis]) - margin) : 255;
            const double to = is_used ? std::ceil(steps(parts[slot].max[axis]) + margin) : 0;
            *low[axis] |= uint32_t(std::clamp(from, 0.0, 255.0)) << (8 * slot);
            node.high[axis] |= uint32_t(std::clamp(to, 0.0, 255.0)) << (8 * slot);
        }
    }
    node.links.fill(link::nothing);
    return node;
}

/// Fills `nodes[index]`, appends what is below it with siblings side by side, and returns its need of stack.
uint32_t emit(const BinaryTree& tree, const Collapse& collapse, uint32_t source, size_t index,
              std::vector<WideNode>& nodes) {
    const Children children = collapse.children_of(source);
    std::array<Aabb, width> boxes;
    for (uint32_t i = 0; i < children.count; ++i) boxes[i] = tree.box(children.list[i]);
    WideNode node = quantize(tree.box(source), std::span{boxes}.first(children.count));
    for (uint32_t i = 0; i < children.count; ++i) {
        const uint32_t child = children.list[i];
        node.links[i] = child & BinaryTree::leaf ? tree.leaves[child - BinaryTree::leaf].link : nodes.size();
        if (node.links[i] < link::leaf) nodes.emplace_back();
    }
    nodes[index] = node;

    uint32_t below = 0;
    for (uint32_t i = 0; i < children.count; ++i) {
        if (node.links[i] >= link::leaf) continue;
        below = std::max(below, emit(tree, collapse, children.list[i], node.links[i], nodes));
    }
    return below + width - 1;
}

}  // namespace

WideTree build_tree(const std::vector<Reference>& references, uint32_t most_stack, std::vector<WideNode>& nodes,
                    const ParallelFor& threads) {
    if (references.empty()) return {};
    if (references.size() == 1) return {references[0].link, 0, references[0].box};
    const uint32_t root = nodes.size();
    for (const uint32_t deepest_heuristic : {48, 12, 0}) {
        const BinaryTree tree{references, deepest_heuristic, threads};
        nodes.resize(root + 1);
        const uint32_t need = emit(tree, Collapse{tree}, tree.root, root, nodes);
        if (need <= most_stack) return {root, need, tree.box(tree.root)};
    }
    throw Error{"the scene has too many instances of too large a mesh to trace"};
}

}  // namespace sconce::trace

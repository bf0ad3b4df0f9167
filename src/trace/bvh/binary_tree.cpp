#include "trace/bvh/binary_tree.hpp"

#include <algorithm>
#include <optional>
#include <span>

namespace sconce::trace {
namespace {

constexpr int most_bins = 32;

/// A subtree that is yet to be made.
struct Range {
    uint32_t begin;
    uint32_t end;
    uint32_t heuristic_levels;
    uint32_t* parent_link;
};

struct Bin {
    Aabb box;
    uint32_t count = 0;

    void add(const Bin& other) {
        box.add(other.box);
        count += other.count;
    }
    [[nodiscard]] float cost() const { return box.half_area() * float(count); }
};

/// Moves one side of the cheapest plane to the front, and returns its length; 0 if no plane parts the centres.
size_t split_by_area(std::span<Reference> references, const Aabb& centers) {
    const int bin_count = int(std::min(references.size() / 2 + 3, size_t{most_bins}));
    const glm::vec3 scale = 0.999f * float(bin_count) / glm::max(centers.extent(), 1e-30f);
    const auto bins_of = [&](const Reference& reference) {
        return glm::ivec3{(reference.box.center() - centers.min) * scale};
    };
    thread_local std::array<std::array<Bin, most_bins>, 3> storage;
    auto& bins = storage;
    for (auto& row : bins) std::fill_n(row.begin(), bin_count, Bin{});
    for (const Reference& reference : references) {
        const glm::ivec3 index = bins_of(reference);
        for (int axis = 0; axis < 3; ++axis) bins[axis][index[axis]].add({reference.box, 1});
    }

    float best_cost = std::numeric_limits<float>::infinity();
    int best_axis = 0;
    int best_plane = 0;
    for (int axis = 0; axis < 3; ++axis) {
        std::array<float, most_bins> cost_above;
        Bin side;
        for (int plane = bin_count - 1; plane > 0; --plane) {
            side.add(bins[axis][plane]);
            cost_above[plane] = side.cost();
        }
        side = {};
        for (int plane = 1; plane < bin_count; ++plane) {
            side.add(bins[axis][plane - 1]);
            if (side.count == references.size()) break;
            const float cost = side.cost() + cost_above[plane];
            if (cost < best_cost) std::tie(best_cost, best_axis, best_plane) = std::tuple{cost, axis, plane};
        }
    }
    const auto is_below = [&](const Reference& reference) { return bins_of(reference)[best_axis] < best_plane; };
    return std::partition(references.begin(), references.end(), is_below) - references.begin();
}

size_t split_in_halves(std::span<Reference> references, int axis) {
    const size_t half = references.size() / 2;
    std::ranges::nth_element(references, references.begin() + half, {},
                             [axis](const Reference& reference) { return reference.box.center()[axis]; });
    return half;
}

/// Makes the top of a range's subtree, and returns the ranges below it.
std::optional<std::array<Range, 2>> divide(BinaryTree& tree, const Range& range) {
    const std::span references = std::span{tree.leaves}.subspan(range.begin, range.end - range.begin);
    if (references.size() == 1) {
        *range.parent_link = BinaryTree::leaf | range.begin;
        return std::nullopt;
    }
    Aabb box;
    Aabb centers;
    for (const Reference& reference : references) {
        box.add(reference.box);
        centers.add(reference.box.center());
    }
    const bool uses_heuristic = range.heuristic_levels > 0 && references.size() > 2;
    size_t front = uses_heuristic ? split_by_area(references, centers) : 0;
    if (front == 0) front = split_in_halves(references, centers.longest_axis());

    // No two nodes part the leaves at the same place, so that place numbers them without any locking.
    const uint32_t middle = range.begin + front;
    *range.parent_link = middle - 1;
    BinaryTree::Node& node = tree.nodes[middle - 1];
    node.box = box;
    const uint32_t levels = range.heuristic_levels - uses_heuristic;
    return {{{{range.begin, middle, levels, &node.children[0]}, {middle, range.end, levels, &node.children[1]}}}};
}

void complete(BinaryTree& tree, const Range& range) {
    if (const auto halves = divide(tree, range)) {
        for (const Range& half : *halves) complete(tree, half);
    }
}

}  // namespace

BinaryTree::BinaryTree(std::vector<Reference> references, uint32_t deepest_heuristic, const ParallelFor& threads)
    : leaves(std::move(references)), nodes(leaves.size() - 1) {
    const size_t task_size = std::max(leaves.size() / 64, size_t{4096});
    std::vector<Range> large;
    std::vector<Range> small;
    const auto schedule = [&](const Range& range) {
        (range.end - range.begin > task_size ? large : small).push_back(range);
    };
    schedule({0, uint32_t(leaves.size()), deepest_heuristic, &root});
    while (!large.empty()) {
        std::vector<std::array<Range, 2>> divided(large.size());
        threads(large.size(), [&](size_t i) { divided[i] = *divide(*this, large[i]); });
        large.clear();
        for (const auto& halves : divided) std::ranges::for_each(halves, schedule);
    }
    threads(small.size(), [&](size_t i) { complete(*this, small[i]); });
}

}  // namespace sconce::trace

#include "render/box_tree.hpp"

namespace sconce::render {

void BoxTree::build() {
    nodes_.resize(2 * items.size() / leaf_size + 1);
    split(1, items);
}

void BoxTree::split(size_t node, std::span<Item> range) {
    if (range.size() <= leaf_size) return;
    glm::vec3 low{INFINITY}, high{-INFINITY}, low_center{INFINITY}, high_center{-INFINITY};
    for (const auto& [box, id] : range) {
        low = glm::min(low, box.center - box.half_extent);
        high = glm::max(high, box.center + box.half_extent);
        low_center = glm::min(low_center, box.center);
        high_center = glm::max(high_center, box.center);
    }
    nodes_.at(node) = gpu_scene::Box{Bounds{low, high}};

    const glm::vec3 spread = high_center - low_center;
    const int axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
    const size_t half = range.size() / 2;
    std::ranges::nth_element(range, range.begin() + half, {}, [&](const Item& item) { return item.box.center[axis]; });
    split(2 * node, range.first(half));
    split(2 * node + 1, range.subspan(half));
}

}  // namespace sconce::render

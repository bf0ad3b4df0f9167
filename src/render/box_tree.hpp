// Finds the boxes in a frustum without testing them all.
#pragma once

#include "render/view.hpp"

namespace sconce::render {

class BoxTree {
public:
    struct Item {
        gpu_scene::Box box;
        uint32_t id;
    };

    /// Reorders `items`. Call it after any change to them.
    void build();

    /// Calls `visit(item)` for each item that `frustum` may see.
    void for_each_in(const Frustum& frustum, const auto& visit) const {
        if (!items.empty()) descend(1, items, frustum, visit);
    }

    std::vector<Item> items;

private:
    static constexpr size_t leaf_size = 16;

    /// Node n holds `range`, and its two halves are the nodes 2n and 2n + 1.
    void split(size_t node, std::span<Item> range);

    void descend(size_t node, std::span<const Item> range, const Frustum& frustum, const auto& visit) const {
        if (range.size() <= leaf_size) {
            for (const Item& item : range) {
                if (frustum.may_see(item.box)) visit(item);
            }
        } else if (frustum.may_see(nodes_[node])) {
            descend(2 * node, range.first(range.size() / 2), frustum, visit);
            descend(2 * node + 1, range.subspan(range.size() / 2), frustum, visit);
        }
    }

    std::vector<gpu_scene::Box> nodes_;
};

}  // namespace sconce::render

// Finds the boxes that touch a box, at any mix of scales: a tree over their order along a Morton curve.
#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace sconce::baking {

class BoxIndex {
public:
    struct Box {
        glm::vec3 min;
        glm::vec3 max;
    };

    explicit BoxIndex(std::span<const Box> boxes);

    /// Calls `visit(i)` for the boxes that touch `box`. It stops early in a heap, which would take quadratic time.
    template <class Visit>
    void find(const Box& box, Visit&& visit) const {
        size_t budget = most_found;
        descend(box, levels_.size() - 1, 0, budget, visit);
    }

private:
    static constexpr size_t fan_out = 4;
    static constexpr size_t most_found = 2048;

    template <class Visit>
    void descend(const Box& box, size_t level, size_t first, size_t& budget, Visit& visit) const {
        const std::vector<Box>& boxes = levels_[level];
        for (size_t i = first; i < std::min(first + fan_out, boxes.size()) && budget > 0; ++i) {
            const glm::vec3 gap = glm::max(boxes[i].min - box.max, box.min - boxes[i].max);
            if (std::max({gap.x, gap.y, gap.z}) > 0) continue;
            if (level > 0) {
                descend(box, level - 1, i * fan_out, budget, visit);
            } else {
                --budget;
                visit(order_[i]);
            }
        }
    }

    std::vector<uint32_t> order_;
    std::vector<std::vector<Box>> levels_;  ///< from the leaves up
};

}  // namespace sconce::baking

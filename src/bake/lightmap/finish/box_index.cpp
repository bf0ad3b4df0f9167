#include "bake/lightmap/finish/box_index.hpp"

namespace sconce::baking {
namespace {

using Box = BoxIndex::Box;

Box around(std::span<const Box> boxes) {
    Box all = boxes.front();
    for (const Box& box : boxes) all = {glm::min(all.min, box.min), glm::max(all.max, box.max)};
    return all;
}

/// Puts two zeros after each of 21 bits.
uint64_t spread(uint64_t bits) {
    bits = (bits | bits << 32) & 0x1f00000000ffff;
    bits = (bits | bits << 16) & 0x1f0000ff0000ff;
    bits = (bits | bits << 8) & 0x100f00f00f00f00f;
    bits = (bits | bits << 4) & 0x10c30c30c30c30c3;
    return (bits | bits << 2) & 0x1249249249249249;
}

std::vector<uint32_t> morton_order(std::span<const Box> boxes) {
    if (boxes.empty()) return {};
    const Box all = around(boxes);
    const glm::dvec3 extent = glm::dvec3{all.max} - glm::dvec3{all.min};
    const double scale = 0x1fffff / std::max({extent.x, extent.y, extent.z, 1e-30});
    std::vector<std::pair<uint64_t, uint32_t>> keys(boxes.size());
    for (uint32_t i = 0; i < boxes.size(); ++i) {
        const glm::uvec3 cell =
            ((glm::dvec3{boxes[i].min} + glm::dvec3{boxes[i].max}) / 2.0 - glm::dvec3{all.min}) * scale;
        keys[i] = {spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2, i};
    }
    std::ranges::sort(keys);
    std::vector<uint32_t> order(keys.size());
    std::ranges::transform(keys, order.begin(), [](const auto& key) { return key.second; });
    return order;
}

}  // namespace

BoxIndex::BoxIndex(std::span<const Box> boxes) : order_(morton_order(boxes)), levels_(1) {
    levels_[0].reserve(boxes.size());
    for (const uint32_t i : order_) levels_[0].push_back(boxes[i]);
    while (levels_.back().size() > fan_out) {
        const std::span<const Box> below = levels_.back();
        std::vector<Box> level;
        for (size_t i = 0; i < below.size(); i += fan_out) {
            level.push_back(around(below.subspan(i, std::min(fan_out, below.size() - i))));
        }
        levels_.push_back(std::move(level));
    }
}

}  // namespace sconce::baking

// Karras and Aila, "Fast Parallel Construction of High-Quality Bounding Volume Hierarchies", section 4.
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

#include "trace/bvh/pairs.hpp"
#include "trace/bvh/wide_tree.hpp"

namespace sconce::trace {
namespace {

constexpr double added_share = 0.4;

/// Of the planes that halve the whole, and then its halves and so on, the first that cuts a box. A tree is likely to
/// part its references there too.
struct Plane {
    Plane(const Aabb& box, const Aabb& whole) {
        constexpr double cells = 1 << 30;
        const double side = whole.extent()[whole.longest_axis()];
        for (int i = 0; i < 3; ++i) {
            const auto cell = [&](float value) { return (double{value} - whole.min[i]) / side * cells; };
            const double inset = 1e-3 * (cell(box.max[i]) - cell(box.min[i]));
            const auto low = uint32_t(std::max(cell(box.min[i]) + inset, 0.0));
            const auto high = uint32_t(std::max(cell(box.max[i]) - inset, 0.0));
            const uint32_t bit = std::bit_floor(low ^ high);
            if (bit / cells <= importance) continue;
            importance = bit / cells;
            axis = i;
            position = float(whole.min[i] + (high & ~(bit - 1)) / cells * side);
        }
    }

    double importance = 0;  ///< the size of the halves that it parts
    int axis = 0;
    float position = 0;
};

/// The boxes around what lies on each side of the plane.
std::array<Aabb, 2> cut(const Pair& pair, const Plane& plane) {
    const std::array corners{pair.a, pair.a + pair.ab, pair.a + pair.ac, pair.a + pair.ad};
    std::array<Aabb, 2> sides;
    for (const glm::vec3& corner : corners) sides[corner[plane.axis] > plane.position].add(corner);
    for (const auto& [i, j] : {std::pair{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 2}}) {
        const double from = double{corners[i][plane.axis]} - plane.position;
        const double to = double{corners[j][plane.axis]} - plane.position;
        if ((from > 0) == (to > 0)) continue;
        const glm::vec3 crossing = glm::mix(glm::dvec3{corners[i]}, glm::dvec3{corners[j]}, from / (from - to));
        for (Aabb& side : sides) side.add(crossing);
    }
    // The corners were rebuilt from rounded edges.
    const glm::vec3 margin = 0x1p-22f * (glm::abs(pair.a) + glm::abs(pair.ab) + glm::abs(pair.ac) + glm::abs(pair.ad));
    for (Aabb& side : sides) side = {side.min - margin, side.max + margin};
    return sides;
}

void split(const Reference& reference, const Pair& pair, uint32_t parts, const Aabb& whole,
           std::vector<Reference>& result) {
    if (parts > 1) {
        const auto sides = cut(pair, Plane{reference.box, whole});
        const Aabb low = sides[0].within(reference.box);
        const Aabb high = sides[1].within(reference.box);
        if (!low.empty() && !high.empty()) {
            const float low_length = low.extent()[low.longest_axis()];
            const float share = low_length / std::max(low_length + high.extent()[high.longest_axis()], 1e-30f);
            const auto low_parts = std::clamp(uint32_t(std::lround(share * float(parts))), 1u, parts - 1);
            split({low, reference.link}, pair, low_parts, whole, result);
            split({high, reference.link}, pair, parts - low_parts, whole, result);
            return;
        }
    }
    result.push_back(reference);
}

/// The area that splitting could at best take off the box.
float waste(const Aabb& box, const Pair& pair) {
    const glm::vec3 shadows = glm::abs(glm::cross(pair.ab, pair.ac)) + glm::abs(glm::cross(pair.ac, pair.ad));
    return std::max(0.999f * box.half_area() - 0.5f * (shadows.x + shadows.y + shadows.z), 0.0f);
}

}  // namespace

void split_references(std::vector<Reference>& references, std::span<const Pair> pairs) {
    const auto pair_of = [&](const Reference& reference) { return pairs[reference.link & link::index_mask]; };
    Aabb whole;
    for (const Reference& reference : references) whole.add(reference.box);
    std::vector<float> priorities;
    double total = 0;
    for (const Reference& reference : references) {
        const double gain = Plane{reference.box, whole}.importance * waste(reference.box, pair_of(reference));
        total += priorities.emplace_back(std::cbrt(float(gain)));
    }
    if (total == 0) return;

    // Rounding down takes most of the splits away, so the scale is found by trial.
    const double wanted = added_share * double(references.size());
    const auto splits = [](float priority, float scale) { return uint32_t(std::min(priority * scale, 255.0f)); };
    float scale = float(wanted / total);
    float step = 8 * scale;
    for (int trial = 0; trial < 6; ++trial) {
        step /= 2;
        size_t added = 0;
        for (const float priority : priorities) added += splits(priority, scale + step);
        if (double(added) <= wanted) scale += step;
    }

    std::vector<Reference> result;
    result.reserve(references.size() + size_t(wanted));
    for (size_t i = 0; i < references.size(); ++i) {
        split(references[i], pair_of(references[i]), 1 + splits(priorities[i], scale), whole, result);
    }
    references = std::move(result);
}

}  // namespace sconce::trace

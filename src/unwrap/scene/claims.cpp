#include "unwrap/scene/claims.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sconce::unwrapping {
namespace {

constexpr double rounding = 0.01;  // texels

struct Interval {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;

    void add(double value) { *this = {std::min(low, value), std::max(high, value)}; }
};

/// How far the triangle reaches along x, between two heights.
Interval reach(const Triangle& triangle, double top, double bottom) {
    Interval xs;
    for (size_t k = 0; k < 3; ++k) {
        const glm::dvec2 from = triangle[k];
        const glm::dvec2 to = triangle[(k + 1) % 3];
        if (top <= from.y && from.y <= bottom) xs.add(from.x);
        for (const double y : {top, bottom}) {
            if ((from.y < y) != (to.y < y)) xs.add(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
        }
    }
    return xs;
}

/// Calls `visit` for each texel, along one axis, whose centre is within `margin` of `interval`.
template <typename Visit>
void for_each_centre(Interval interval, double margin, int size, Visit visit) {
    if (interval.low > interval.high) return;
    const int last = std::min(size - 1, static_cast<int>(std::floor(interval.high + margin - 0.5)));
    for (int i = std::max(0, static_cast<int>(std::ceil(interval.low - margin - 0.5))); i <= last; ++i) visit(i);
}

}  // namespace

Claims::Claims(int size, double padding)
    : size_(size), padding_(std::max(0.0, padding - rounding)), texels_(static_cast<size_t>(size) * size) {}

void Claims::add(Triangle triangle, uint32_t chart) {
    Interval ys;
    for (glm::dvec2& corner : triangle) {
        corner *= size_;
        ys.add(corner.y);
        overlaps |= !(std::min(corner.x, corner.y) > -rounding && std::max(corner.x, corner.y) < size_ + rounding);
    }
    if (overlaps) return;

    for_each_centre(ys, padding_, size_, [&](int row) {
        Texel* texels = &texels_[static_cast<size_t>(row) * size_];
        const double y = row + 0.5;
        for_each_centre(reach(triangle, y - padding_, y + padding_), padding_, size_, [&](int x) {
            Texel& texel = texels[x];
            if (texel.chart == 0) {
                texel.chart = chart;
                ++claimed;
            } else if (texel.chart != chart && !texel.contested) {
                texel.contested = true;
                ++contested;
            }
        });
        // A centre on an edge is in neither of the triangles that share it.
        const Interval above = reach(triangle, y - rounding, y - rounding);
        const Interval below = reach(triangle, y + rounding, y + rounding);
        for_each_centre({std::max(above.low, below.low), std::min(above.high, below.high)}, -rounding, size_,
                        [&](int x) {
                            overlaps |= texels[x].covered;
                            texels[x].covered = true;
                        });
    });
}

}  // namespace sconce::unwrapping

#include "bake/lightmap/outline.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace sconce::baking {
namespace {

double cross(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }
double least(glm::dvec3 v) { return std::min({v.x, v.y, v.z}); }

/// A texel's square around (0, 0), less what up to three lines have cut off.
struct Polygon {
    std::array<glm::dvec2, 10> corners{{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}};
    size_t count = 4;

    void keep_inside(glm::dvec2 inward, double offset) {
        const Polygon whole = *this;
        count = 0;
        for (size_t i = 0; i < whole.count && count + 2 <= corners.size(); ++i) {
            const glm::dvec2 from = whole.corners[i];
            const glm::dvec2 to = whole.corners[i + 1 < whole.count ? i + 1 : 0];
            const double from_distance = glm::dot(inward, from) + offset;
            const double to_distance = glm::dot(inward, to) + offset;
            if (from_distance >= 0) corners[count++] = from;
            if ((from_distance >= 0) != (to_distance >= 0)) {
                corners[count++] = from + (to - from) * (from_distance / (from_distance - to_distance));
            }
        }
    }

    [[nodiscard]] Coverage measure() const {
        Coverage sum;
        for (size_t i = 2; i < count; ++i) {
            const double area = cross(corners[i - 1] - corners[0], corners[i] - corners[0]) / 2;
            sum.area += area;
            sum.centroid += area / 3 * (corners[0] + corners[i - 1] + corners[i]);
        }
        return sum.area > 0 ? Coverage{sum.area, sum.centroid / sum.area} : Coverage{};
    }
};

}  // namespace

Outline::Outline(const std::array<glm::dvec2, 3>& corners) : corners_(corners) {
    const double twice_area = cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (!(std::abs(twice_area) > 1e-9)) return;
    area_ = std::abs(twice_area) / 2;
    for (int i = 0; i < 3; ++i) {
        const glm::dvec2 from = corners[(i + 1) % 3];
        const glm::dvec2 along = corners[(i + 2) % 3] - from;
        const double length = glm::length(along);
        const glm::dvec2 inward = glm::dvec2{-along.y, along.x} / std::copysign(length, twice_area);
        inward_x_[i] = inward.x;
        inward_y_[i] = inward.y;
        offsets_[i] = -glm::dot(inward, from);
        heights_[i] = 2 * area_ / length;
    }
}

double Outline::clearance(glm::dvec2 point) const { return least(distances(point)); }

Coverage Outline::coverage(glm::ivec2 texel) const {
    const glm::dvec2 center = glm::dvec2{texel} + 0.5;
    const glm::dvec3 distance = distances(center);
    const glm::dvec3 reach = (glm::abs(inward_x_) + glm::abs(inward_y_)) / 2.0;
    if (least(distance + reach) <= 0) return {};
    if (least(distance - reach) >= 0) return {1, center};
    Polygon polygon;
    for (int i = 0; i < 3; ++i) {
        if (distance[i] < reach[i]) polygon.keep_inside({inward_x_[i], inward_y_[i]}, distance[i]);
    }
    const Coverage covered = polygon.measure();
    return {covered.area, center + covered.centroid};
}

glm::dvec2 Outline::away_from_edges(glm::dvec2 point) const {
    for (const double margin : {0.125, 0.03, 0.008}) {
        if (clearance(point) >= margin) break;
        glm::dvec2 moved = point;
        for (int step = 0; step < 6; ++step) {
            const int edge = step % 3;
            moved += glm::dvec2{inward_x_[edge], inward_y_[edge]} * std::max(margin - distances(moved)[edge], 0.0);
        }
        if (clearance(moved) > std::max(clearance(point), margin / 2)) return moved;
    }
    return point;
}

}  // namespace sconce::baking

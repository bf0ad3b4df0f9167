#include "unwrap/charts/chart.hpp"

#include "unwrap/charts/border.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>
#include <tuple>

namespace sconce::unwrapping {
namespace {

/// Andrew's monotone chain. The first point comes again at the end.
std::vector<glm::dvec2> convex_hull(const std::vector<Segment>& outline) {
    std::vector<glm::dvec2> points(outline.size());
    std::ranges::transform(outline, points.begin(), &Segment::from);
    std::ranges::sort(points, [](glm::dvec2 a, glm::dvec2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
    std::vector<glm::dvec2> hull;
    hull.reserve(points.size() + 2);
    for (int half = 0; half < 2; ++half) {
        const size_t start = hull.size();
        for (const glm::dvec2 point : points) {
            while (hull.size() >= start + 2 && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        if (half == 0) hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

struct Box {
    glm::dvec2 axis;
    glm::dvec2 low{std::numeric_limits<double>::infinity()};
    glm::dvec2 high = -low;

    Box(glm::dvec2 direction, const std::vector<glm::dvec2>& points) : axis(direction) {
        for (const glm::dvec2 point : points) {
            low = glm::min(low, turn(point));
            high = glm::max(high, turn(point));
        }
    }
    [[nodiscard]] glm::dvec2 turn(glm::dvec2 point) const { return {glm::dot(axis, point), cross(axis, point)}; }
    [[nodiscard]] glm::dvec2 extent() const { return high - low; }
};

/// The smallest box has a side on the hull, and nearly always on one of its longer edges.
Box smallest_box(const std::vector<glm::dvec2>& hull, double gap) {
    constexpr size_t most_tries = 24;
    std::vector<glm::dvec2> sides(hull.size() - 1);
    for (size_t i = 0; i < sides.size(); ++i) sides[i] = hull[i + 1] - hull[i];
    if (sides.size() > most_tries) {
        std::ranges::stable_sort(sides, std::greater{}, [](glm::dvec2 side) { return glm::dot(side, side); });
        sides.resize(most_tries);
    }
    const auto cost = [&](const Box& box) { return (box.extent().x + gap) * (box.extent().y + gap); };
    Box best{{1, 0}, hull};
    for (const glm::dvec2 side : sides) {
        const Box box{glm::normalize(side), hull};
        if (cost(box) < cost(best)) best = box;
    }
    return best.extent().x >= best.extent().y ? best : Box{{-best.axis.y, best.axis.x}, hull};
}

}  // namespace

void straighten(Chart& chart, double gap) {
    const Box box = smallest_box(convex_hull(chart.outline), gap);
    chart.extent = box.extent();
    const auto move = [&](glm::dvec2& point) { point = glm::clamp(box.turn(point) - box.low, {0, 0}, chart.extent); };
    std::ranges::for_each(chart.points, move);
    for (Segment& segment : chart.outline) {
        move(segment.from);
        move(segment.to);
        chart.perimeter += std::abs(segment.to.x - segment.from.x) + std::abs(segment.to.y - segment.from.y);
    }
}

}  // namespace sconce::unwrapping

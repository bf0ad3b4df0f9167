#include "unwrap/charts/patch.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace sconce::unwrapping {

bool Patch::overreaches(glm::dvec2 position, double reach) const {
    const glm::dvec2 grown = glm::max(high_, position) - glm::min(low_, position);
    return glm::any(glm::greaterThan(grown, glm::max(1.05 * seed_extent_, reach)));
}

uint32_t Patch::nearest_copy(uint32_t point, glm::dvec2 position) const {
    const auto distance = [&](uint32_t copy) { return glm::distance(chart_.points[copy], position); };
    uint32_t nearest = marks_.points[point];
    if (nearest == none) return none;
    for (uint32_t copy = copies_[nearest].previous; copy != none; copy = copies_[copy].previous) {
        if (distance(copy) < distance(nearest)) nearest = copy;
    }
    return nearest;
}

uint32_t Patch::add_point(uint32_t point, glm::dvec2 position) {
    copies_.push_back({point, marks_.points[point]});
    chart_.points.push_back(position);
    low_ = glm::min(low_, position);
    high_ = glm::max(high_, position);
    return marks_.points[point] = static_cast<uint32_t>(copies_.size() - 1);
}

void Patch::add_face(uint32_t edge, std::array<uint32_t, 3> points) {
    const uint32_t face = edge / 3;
    std::ranges::rotate(points, points.end() - edge % 3);
    for (uint32_t k = 0; k < 3; ++k) {
        const uint32_t from = points[k];
        const uint32_t to = points[(k + 1) % 3];
        const uint32_t met = in_chart(surface_.twins[3 * face + k]);
        const bool joins = met != none && chart_.corners[met] == to && chart_.corners[next_corner(met)] == from;
        if (joins) border_.close(border_edges_[met]);
        const uint32_t border_edge = joins ? border_edges_[met] : border_.add(chart_.points[from], chart_.points[to]);
        border_edges_.push_back(border_edge);
    }
    if (chart_.faces.empty()) seed_extent_ = extent();
    marks_.faces[face] = static_cast<uint32_t>(chart_.faces.size());
    chart_.faces.push_back(face);
    chart_.corners.insert(chart_.corners.end(), points.begin(), points.end());
    const glm::dvec2 first = chart_.points[points[0]];
    chart_.area += cross(chart_.points[points[1]] - first, chart_.points[points[2]] - first) / 2;
}

Chart Patch::take(const glm::dmat2& transform) {
    for (const Border::Edge& edge : border_.edges()) {
        if (edge.open) chart_.outline.push_back({transform * edge.from, transform * edge.to});
    }
    for (glm::dvec2& point : chart_.points) point = transform * point;
    chart_.area *= glm::determinant(transform);
    Chart chart = chart_;  // a copy has no spare capacity, and the next chart can use ours
    clear();
    return chart;
}

std::vector<uint32_t> Patch::dissolve() {
    std::vector<uint32_t> faces = chart_.faces;
    for (const uint32_t face : faces) marks_.faces[face] = none;
    clear();
    return faces;
}

void Patch::clear() {
    for (const Copy& copy : copies_) marks_.points[copy.point] = none;
    copies_.clear();
    border_.clear();
    border_edges_.clear();
    chart_.faces.clear();
    chart_.corners.clear();
    chart_.points.clear();
    chart_.outline.clear();
    chart_.area = 0;
    low_ = glm::dvec2{std::numeric_limits<double>::infinity()};
    high_ = -low_;
}

}  // namespace sconce::unwrapping

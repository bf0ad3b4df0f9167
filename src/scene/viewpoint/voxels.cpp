#include "scene/viewpoint/voxels.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace sconce {
namespace {

constexpr double cell_budget = 1e6;
constexpr int most_cells_a_side = 256;

/// The bits of the axes that a unit vector leans along.
uint8_t facings_of(glm::vec3 direction) {
    uint8_t bits = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(direction[axis]) > 0.5f) bits |= 1 << (2 * axis + (direction[axis] < 0 ? 1 : 0));
    }
    return bits;
}

}  // namespace

bool Voxels::Cell::faces(glm::vec3 ray) const { return (facings & facings_of(-1e3f * ray)) != 0; }

Voxels::Voxels(const Bounds& bounds) {
    const glm::dvec3 extent = bounds.extent();
    cell_size_ = std::max(std::cbrt(extent.x * extent.y * extent.z / cell_budget),
                          std::max({extent.x, extent.y, extent.z}) / most_cells_a_side);
    // An odd margin keeps the outermost surfaces away from the borders of cells, where rounding would decide.
    origin_ = bounds.min - 0.37 * cell_size_;
    size_ = glm::ivec3{extent / cell_size_ + 0.37} + 1;
    cells_.resize(size_t(size_.x) * size_.y * size_.z);
}

bool Voxels::contains(glm::vec3 point) const {
    return point.x >= 0 && point.y >= 0 && point.z >= 0 && point.x < size_.x && point.y < size_.y && point.z < size_.z;
}

void Voxels::add(const Primitive& primitive, const glm::dmat4& world, bool two_sided, size_t stride) {
    if (primitive.topology != Topology::triangles) return;
    const bool mirrored = glm::determinant(world) < 0;
    const auto corner = [&](size_t i) {
        const glm::dvec3 point{world * glm::dvec4{primitive.positions[primitive.indices[i]], 1}};
        return glm::vec3{(point - origin_) / cell_size_};
    };
    for (size_t i = 0; i + 2 < primitive.indices.size(); i += 3 * stride)
        add_triangle({corner(i), corner(i + (mirrored ? 2 : 1)), corner(i + (mirrored ? 1 : 2))}, two_sided);
}

void Voxels::add_triangle(std::array<glm::vec3, 3> corners, bool two_sided) {
    auto& [a, b, c] = corners;
    const uint8_t facings = facings_of(glm::normalize(glm::cross(b - a, c - a)));
    if (facings == 0) return;
    if (contains(a) && cells_[index(a)].triangles < UINT16_MAX) ++cells_[index(a)].triangles;

    // Sweeping from the shortest edge to the far corner keeps slivers cheap.
    for (int i = 0; i < 2 && glm::distance(b, c) > std::min(glm::distance(a, b), glm::distance(a, c)); ++i)
        std::ranges::rotate(corners, corners.begin() + 1);
    const auto steps = [](float length) { return int(std::min(1.6f * length, 4.0f * most_cells_a_side)) + 1; };
    const int along = steps(std::max(glm::distance(a, b), glm::distance(a, c)));
    for (int i = 0; i <= along; ++i) {
        const glm::vec3 from = glm::mix(a, b, float(i) / float(along)), to = glm::mix(a, c, float(i) / float(along));
        const int across = steps(glm::distance(from, to));
        for (int j = 0; j <= across; ++j) {
            const glm::vec3 point = glm::mix(from, to, float(j) / float(across));
            if (!contains(point)) continue;
            Cell& cell = cells_[index(point)];
            cell.facings |= facings;
            cell.two_sided |= two_sided;
        }
    }
}

std::optional<Voxels::Hit> Voxels::trace(glm::vec3 from, glm::vec3 direction) const {
    for (int step = 0;; ++step) {
        const float distance = 0.5f * float(step);
        const glm::vec3 point = from + distance * direction;
        if (!contains(point)) return std::nullopt;
        if (at(point).solid()) return Hit{distance, at(point)};
    }
}

}  // namespace sconce

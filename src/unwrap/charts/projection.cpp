#include "unwrap/charts/projection.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

namespace sconce::unwrapping {
namespace {

// Of the angle between a face and the side. Every face is within 55 degrees of some side.
constexpr double steepest_cosine = 0.57;
constexpr double steepest_notch_cosine = 0.35;  // for a face whose corners are all in the chart already

constexpr double smallest_torn_chart = 100;  // square texels. A smaller one is not worth the padding of several
// Sides overlap in the faces that they can take, so their borders are shorter than a strict division says.
constexpr double border_discount = 0.75;

/// 0 to 5: twice the axis, plus 1 if the direction is against it.
int side_of(const glm::dmat3& box, glm::dvec3 direction) {
    const glm::dvec3 local = direction * box;
    const glm::dvec3 size = glm::abs(local);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    return 2 * axis + (local[axis] < 0);
}

/// Faces the way that the faces do on the whole, if they agree on one.
glm::dmat3 box_around(const Surface& surface, const Chart& chart) {
    glm::dvec3 sum{0};
    for (const uint32_t face : chart.faces) sum += surface.faces[face].area * surface.faces[face].normal;
    if (glm::length(sum) < 0.75 * chart.area) return glm::dmat3{1};
    const glm::dvec3 z = glm::normalize(sum);
    const glm::dvec3 x = glm::normalize(glm::cross(std::abs(z.y) < 0.9 ? glm::dvec3{0, 1, 0} : glm::dvec3{0, 0, 1}, z));
    return {x, glm::cross(z, x), z};
}

}  // namespace

std::optional<glm::dmat3> better_box(const Surface& surface, const Patch& patch, ChartScale scale) {
    const Chart& chart = patch.chart();
    if (chart.area < smallest_torn_chart * scale.texel * scale.texel) return std::nullopt;
    const glm::dmat3 box = box_around(surface, chart);
    double saved = 0;
    for (uint32_t corner = 0; corner < chart.corners.size(); ++corner) {
        const uint32_t edge = 3 * chart.faces[corner / 3] + corner % 3;
        const uint32_t twin = surface.twins[edge];
        if (!patch.is_free(twin) && patch.in_chart(twin) == none) continue;
        const glm::dvec3 normal = surface.faces[edge / 3].normal;
        const glm::dvec3 next_normal = surface.faces[twin / 3].normal;
        if (glm::dot(normal, next_normal) < crease_cosine) continue;
        const double length = glm::distance(surface.position(edge), surface.position(twin));
        if (!patch.is_joined(corner)) saved += length;
        if (side_of(box, normal) != side_of(box, next_normal)) saved -= border_discount * length;
    }
    return saved > 0 ? std::optional{box} : std::nullopt;
}

glm::dvec2 Projector::project(uint32_t corner) const { return (surface_.position(corner) - origin_) * axes_; }

void Projector::start(uint32_t seed, const glm::dmat3& box) {
    const int side = side_of(box, surface_.faces[seed].normal);
    const double sign = side % 2 == 0 ? 1 : -1;
    axes_ = {sign * box[(side / 2 + 1) % 3], box[(side / 2 + 2) % 3], sign * box[side / 2]};
    origin_ = surface_.position(3 * seed);
    steps_.clear();
    steps_taken_ = 0;
    std::array<uint32_t, 3> points{};
    for (uint32_t k = 0; k < 3; ++k)
        points[k] = patch_.add_point(surface_.corners[3 * seed + k], project(3 * seed + k));
    add_face(3 * seed, points);
}

bool Projector::grow() {
    if (steps_taken_ == steps_.size()) return false;
    const uint32_t edge = steps_[steps_taken_++];
    if (!patch_.is_free(edge)) return true;
    const Chart& chart = patch_.chart();
    const uint32_t base = patch_.in_chart(surface_.twins[edge]);
    const uint32_t from = chart.corners[next_corner(base)];
    const uint32_t to = chart.corners[base];
    const uint32_t point = surface_.corners[previous_corner(edge)];
    const glm::dvec2 position = project(previous_corner(edge));
    const uint32_t apex = patch_.nearest_copy(point, position);

    const double slope_cosine = glm::dot(surface_.faces[edge / 3].normal, axes_[2]);
    if (slope_cosine < (apex == none ? steepest_cosine : steepest_notch_cosine)) return true;
    if (patch_.overreaches(position, scale_.page) || patch_.blocks({chart.points[from], chart.points[to], position}))
        return true;
    add_face(edge, {from, to, apex == none ? patch_.add_point(point, position) : apex});
    return true;
}

void Projector::add_face(uint32_t edge, std::array<uint32_t, 3> points) {
    patch_.add_face(edge, points);
    const uint32_t face = edge / 3;
    for (uint32_t side = 3 * face; side < 3 * face + 3; ++side) {
        const uint32_t twin = surface_.twins[side];
        if (!patch_.is_free(twin)) continue;
        if (glm::dot(surface_.faces[face].normal, surface_.faces[twin / 3].normal) >= crease_cosine)
            steps_.push_back(twin);
    }
}

/// The Cholesky factor of the mean metric, scaled to keep the area.
glm::dmat2 Projector::correction() const {
    glm::dmat2 metric{0};
    double area = 0;
    for (const uint32_t index : patch_.chart().faces) {
        const Face& face = surface_.faces[index];
        const glm::dvec3 normal = face.normal * axes_;
        const glm::dvec2 slope = glm::dvec2{normal} / normal.z;
        metric += face.area * (glm::dmat2{1} + glm::outerProduct(slope, slope));
        area += face.area;
    }
    metric /= area;
    const glm::dmat2 factor{metric[0].x, 0, metric[0].y, std::sqrt(glm::determinant(metric))};
    return factor * std::sqrt(area / (patch_.chart().area * glm::determinant(factor)));
}

}  // namespace sconce::unwrapping

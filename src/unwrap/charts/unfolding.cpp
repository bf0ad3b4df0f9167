// A chart grows from a seed one face at a time, for as long as distortion stays bounded and the chart clear of itself
// (Sorkine et al., "Bounded-distortion Piecewise Mesh Parameterization"). New points are placed through axes that are
// carried from face to face (Schmidt et al., "Interactive Decal Compositing with Discrete Exponential Maps"). That way
// errors do not feed on one another.
#include "unwrap/charts/unfolding.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace sconce::unwrapping {
namespace {

constexpr double flat_cosine = 0.9999;
// A bevel is a crease too: a bend that sharp within this many texels of a face that is at least one texel wide.
constexpr double widest_bevel = 20;

// Limits of `distortion`. A face, and a chart, may exceed theirs over a small area, in square texels.
constexpr double face_distortion = 0.12;
constexpr double chart_distortion = 0.03;
constexpr double worst_distortion = 4;
constexpr double face_allowance = 0.5;
constexpr double chart_allowance = 1;

constexpr double curved_distortion = 0.01;  // less is put down to rounding

/// Symmetric Dirichlet energy, less its minimum: near the sum of the squared logarithms of the two stretches.
double distortion(const std::array<glm::dvec3, 3>& face, double area, const Triangle& flat) {
    const glm::dvec2 u = flat[1] - flat[0];
    const glm::dvec2 v = flat[2] - flat[0];
    const double area_ratio = cross(u, v) / (2 * area);
    if (area_ratio <= 0) return std::numeric_limits<double>::infinity();
    const glm::dvec3 dx = (face[1] - face[0]) * v.y - (face[2] - face[0]) * u.y;
    const glm::dvec3 dy = (face[2] - face[0]) * u.x - (face[1] - face[0]) * v.x;
    const double stretch_squared = (glm::dot(dx, dx) + glm::dot(dy, dy)) / (4 * area * area);
    return stretch_squared * (1 + 1 / (area_ratio * area_ratio)) / 4 - 1;
}

}  // namespace

void Unfolder::start(uint32_t seed) {
    const auto side = [&](uint32_t edge) { return surface_.position(next_corner(edge)) - surface_.position(edge); };
    const uint32_t edge = std::ranges::min({3 * seed, 3 * seed + 1, 3 * seed + 2}, {},
                                           [&](uint32_t e) { return glm::dot(side(e), side(e)); });
    const glm::dvec3 normal = surface_.faces[seed].normal;
    const glm::dvec3 axis = glm::normalize(side(edge));
    members_.clear();
    curved_ = false;
    distortion_left_ = chart_allowance * scale_.texel * scale_.texel;
    std::array<uint32_t, 3> points{};
    for (uint32_t k = 0, corner = edge; k < 3; ++k, corner = next_corner(corner)) {
        const glm::dvec3 offset = surface_.position(corner) - surface_.position(edge);
        points[k] = patch_.add_point(surface_.corners[corner],
                                     {glm::dot(offset, axis), glm::dot(offset, glm::cross(normal, axis))});
    }
    add_face(edge, points, {.axis = axis, .facing = normal, .plate = normal});
}

bool Unfolder::grow() {
    if (flat_steps_taken_ < flat_steps_.size()) {
        try_step(flat_steps_[flat_steps_taken_++], true);
        return true;
    }
    flat_steps_.clear();
    flat_steps_taken_ = 0;
    if (bent_steps_.empty()) return false;
    const Step step = bent_steps_.top();
    bent_steps_.pop();
    try_step(step, false);
    return true;
}

/// Folds the face of `edge` into the plane of its neighbour in the chart.
Unfolder::Unfolding Unfolder::unfold(uint32_t edge) const {
    const uint32_t twin = surface_.twins[edge];
    const uint32_t base = patch_.in_chart(twin);
    const glm::dvec3 side = surface_.position(next_corner(edge)) - surface_.position(edge);
    const glm::dvec3 to_apex = surface_.position(previous_corner(edge)) - surface_.position(edge);
    const double length = glm::length(side);
    const glm::dvec3 along = side / length;
    const glm::dvec3 across = glm::cross(surface_.faces[edge / 3].normal, along);
    const glm::dvec3 known = members_[base / 3].axis;
    const double cosine = glm::dot(known, along);
    const double sine = glm::dot(known, glm::cross(surface_.faces[twin / 3].normal, along));

    const Chart& chart = patch_.chart();
    // The apex keeps its offset from the nearest point of the edge, wherever the chart has put that.
    const double t = std::clamp(glm::dot(to_apex, along) / length, 0.0, 1.0);
    const glm::dvec2 foot =
        glm::mix(chart.points[chart.corners[next_corner(base)]], chart.points[chart.corners[base]], t);
    const glm::dvec2 offset{glm::dot(to_apex, along) - t * length, glm::dot(to_apex, across)};
    return {.axis = cosine * along + sine * across,
            .apex = foot + glm::dvec2{cosine * offset.x + sine * offset.y, cosine * offset.y - sine * offset.x}};
}

/// Averages where the other faces around the apex would put it, which spreads curvature over them.
Unfolder::Unfolding Unfolder::blend_around_apex(uint32_t edge, Unfolding own) const {
    constexpr int most_faces_each_way = 3;
    const glm::dvec3 normal = surface_.faces[edge / 3].normal;
    const double reach = std::sqrt(surface_.faces[edge / 3].area);
    Unfolding sum = own;
    double count = 1;
    for (const bool clockwise : {false, true}) {
        uint32_t base = edge;
        for (int i = 0; i < most_faces_each_way; ++i) {
            const uint32_t spoke = surface_.twins[clockwise ? next_corner(base) : previous_corner(base)];
            if (!patch_.is_free(spoke)) break;
            base = clockwise ? next_corner(spoke) : previous_corner(spoke);
            if (patch_.in_chart(surface_.twins[base]) == none) continue;
            const Unfolding other = unfold(base);
            if (glm::distance(other.apex, own.apex) > reach) break;
            sum.apex += other.apex;
            ++count;
            // The smallest rotation between the two faces' planes.
            const glm::dvec3 other_normal = surface_.faces[base / 3].normal;
            const double agreement = glm::dot(normal, other_normal);
            if (agreement > 0)
                sum.axis += other.axis - (normal + other_normal) * glm::dot(other.axis, normal) / (1 + agreement);
        }
    }
    return {.axis = glm::dot(sum.axis, own.axis) > 0.5 ? glm::normalize(sum.axis) : own.axis, .apex = sum.apex / count};
}

/// Whether the face of `edge` may lie at `flat`. If so, its distortion is charged to the chart.
bool Unfolder::admit(uint32_t edge, const Triangle& flat) {
    const double area = surface_.faces[edge / 3].area;
    const double energy = distortion(
        {surface_.position(edge), surface_.position(next_corner(edge)), surface_.position(previous_corner(edge))}, area,
        flat);
    const double charge = area * (energy - chart_distortion);
    if (!(energy < worst_distortion) || charge > distortion_left_) return false;
    if (area * (energy - face_distortion) > face_allowance * scale_.texel * scale_.texel) return false;
    if (patch_.blocks(flat)) return false;
    distortion_left_ -= charge;
    if (energy > curved_distortion && !surface_.faces[edge / 3].sliver) curved_ = true;
    return true;
}

void Unfolder::try_step(Step step, bool flat) {
    const uint32_t edge = step.edge;
    if (!patch_.is_free(edge)) return;
    const Face& face = surface_.faces[edge / 3];
    const Chart& chart = patch_.chart();
    const uint32_t base = patch_.in_chart(surface_.twins[edge]);
    const uint32_t from = chart.corners[next_corner(base)];
    const uint32_t to = chart.corners[base];
    const uint32_t point = surface_.corners[previous_corner(edge)];
    const auto fits = [&](glm::dvec2 apex) { return admit(edge, {chart.points[from], chart.points[to], apex}); };

    Unfolding unfolding = unfold(edge);
    uint32_t apex = patch_.nearest_copy(point, unfolding.apex);
    if (apex == none || !fits(chart.points[apex])) {
        // A second copy cuts the chart open, as a tube needs. A narrow cut would only fray it.
        const double breadth = std::min(patch_.extent().x, patch_.extent().y);
        const double narrowest_cut = std::min(scale_.gap + scale_.texel, breadth / 2);
        if (apex != none && glm::distance(chart.points[apex], unfolding.apex) < narrowest_cut) return;
        if (!flat) unfolding = blend_around_apex(edge, unfolding);
        if (patch_.overreaches(unfolding.apex, scale_.page) || !fits(unfolding.apex)) return;
        apex = patch_.add_point(point, unfolding.apex);
    }
    Member member = members_[base / 3];
    member.axis = unfolding.axis;
    member.distance = step.distance;
    if (!face.sliver) member.facing = face.normal;
    if (glm::dot(member.plate, member.facing) < flat_cosine) member.bevel_left -= face.width;
    add_face(edge, {from, to, apex}, member);
}

void Unfolder::add_face(uint32_t edge, std::array<uint32_t, 3> points, Member member) {
    const uint32_t face = edge / 3;
    if (surface_.faces[face].width > scale_.texel) {
        member.plate = member.facing;
        member.bevel_left = widest_bevel * scale_.texel;
    }
    patch_.add_face(edge, points);
    members_.push_back(member);
    for (uint32_t side = 3 * face; side < 3 * face + 3; ++side) {
        const uint32_t twin = surface_.twins[side];
        if (!patch_.is_free(twin)) continue;
        const Face& next = surface_.faces[twin / 3];
        const double bend = next.sliver ? 1 : glm::dot(member.facing, next.normal);
        if (bend < crease_cosine) continue;
        if (member.bevel_left > 0 && !next.sliver && glm::dot(member.plate, next.normal) < crease_cosine) continue;
        const double stride =
            glm::distance(surface_.position(previous_corner(side)), surface_.position(previous_corner(twin)));
        const Step step{member.distance + stride, twin};
        bend > flat_cosine ? flat_steps_.push_back(step) : bent_steps_.push(step);
    }
}

}  // namespace sconce::unwrapping

// Boxes in the form that culling wants.
#pragma once

#include <sconce/scene.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace sconce::gpu_scene {

struct Box {
    glm::vec3 center{0};
    glm::vec3 half_extent{0};

    Box() = default;
    /// `bounds` relative to `origin`; a point at the origin if they are empty.
    explicit Box(const Bounds& bounds, glm::dvec3 origin = glm::dvec3{0}) {
        if (bounds.empty()) return;
        center = bounds.center() - origin;
        half_extent = bounds.extent() / 2.0;
    }

    [[nodiscard]] float radius() const { return glm::length(half_extent); }
    /// 0 inside.
    [[nodiscard]] float distance_to(glm::vec3 point) const {
        return glm::length(glm::max(glm::abs(point - center) - half_extent, 0.0f));
    }
    /// The greatest value of dot(plane, vec4(point, 1)) in the box.
    [[nodiscard]] float reach(glm::vec4 plane) const {
        return glm::dot(plane, glm::vec4{center, 1}) + glm::dot(glm::abs(glm::vec3{plane}), half_extent);
    }
    [[nodiscard]] bool contains(const Box& other) const {
        return glm::all(glm::lessThanEqual(glm::abs(other.center - center) + other.half_extent, half_extent));
    }
    /// The box around both.
    [[nodiscard]] Box joined(const Box& other) const {
        return Box{Bounds{glm::min(center - half_extent, other.center - other.half_extent),
                          glm::max(center + half_extent, other.center + other.half_extent)}};
    }
    /// The box around this one, moved by the three rows of an affine transform.
    [[nodiscard]] Box transformed(const glm::mat3x4& rows) const {
        Box box;
        for (int axis = 0; axis < 3; ++axis) {
            box.center[axis] = glm::dot(rows[axis], glm::vec4{center, 1});
            box.half_extent[axis] = glm::dot(glm::abs(glm::vec3{rows[axis]}), half_extent);
        }
        return box;
    }
};

/// The three rows of `world`, moved so that `origin` is at zero.
inline glm::mat3x4 rows_from_origin(glm::dmat4 world, glm::dvec3 origin) {
    world[3] -= glm::dvec4{origin, 0};
    return glm::mat3x4{glm::transpose(world)};
}

}  // namespace sconce::gpu_scene

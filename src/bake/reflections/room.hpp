// Fits an upright box to the walls that are seen from one point.
#pragma once

#include "bake/reflections/survey.hpp"

namespace sconce::baking {

struct Room {
    const Outlook* outlook = nullptr;
    glm::vec3 eye{0};
    glm::mat3 axes{1};  ///< turned about y to suit the walls
    ProbeBox box;       ///< from the eye, along those axes
    float mean_distance = 0;
    /// Mostly the backs of double-sided faces: a room that was modelled from outside, or else the inside of a solid.
    bool inside_out = false;

    [[nodiscard]] glm::vec3 to_local(glm::vec3 point) const { return (point - eye) * axes; }
    [[nodiscard]] float shortest_side() const;
    /// From the eye to the nearest wall, over half the shortest side.
    [[nodiscard]] float clearance() const;
    /// Whether most of what it sees is level, or square to its walls.
    [[nodiscard]] bool is_square() const;
    /// How near the box is to what `other` sees, from 0 to 1; 0 if its eye is not in the box.
    [[nodiscard]] float likeness(const Room& other) const;
};

/// Nothing for a point in the open or inside a solid. The room refers to `outlook`.
std::optional<Room> room_around(const Outlook& outlook);

}  // namespace sconce::baking

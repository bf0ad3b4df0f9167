// Rooms and what is built into them.
#pragma once

#include "scene/interior/model.hpp"

namespace sconce::interior {

inline constexpr float wall_thickness = 0.36f;

/// A round-headed doorway or, above a sill, a window.
struct Opening {
    float x = 0;  ///< of its middle, from the middle of the wall, to the right as seen from the room
    float width = 1.5f;
    float top = 2.6f;
    float sill = 0;
};

/// The -z end of a room is its far end.
struct Room {
    vec3 center;  ///< of its floor
    vec3 size;    ///< inside
    Finish floor;
    Finish walls;
    std::vector<Opening> windows;  ///< in the -x wall, from left to right
    /// Either end is a wall with these doorways, or is left open, to meet the next room's wall.
    std::optional<std::vector<Opening>> far_end, near_end;
};

/// Floor, coffered ceiling and panelled walls.
void add_room(Scene& scene, const std::string& name, const Room& room);

/// A deck on brackets against a wall at z = 0, with its top at y = 0 and a railing from its left end to `rail_end`.
Model gallery(float width, float depth, float rail_end);
/// It climbs counter-clockwise, and its last step points to -z.
Model spiral_stair(float radius, float height);
/// Against a wall at z = 0, with a fire in it.
Model fireplace();
/// A pair of drawn-back curtains on a pole.
Model curtains(Finish cloth, float window_width, float height);

}  // namespace sconce::interior

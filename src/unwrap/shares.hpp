// Keeps what surrounds a room, or swarms about in it, from taking the room's texels.
#pragma once

#include <sconce/scene.hpp>

#include <span>

namespace sconce::unwrapping {

/// An island of a mesh that has one instance, or a whole instance of a shared mesh.
struct Body {
    Bounds bounds;  ///< in the world
    double area = 0;
    size_t islands = 1;
    double weight = 1;  ///< multiplies its texels per metre

    [[nodiscard]] double weighted_area() const { return area * weight * weight; }
};

/// Lowers the weights of backdrops (ground planes, sky domes) and swarms (foliage). Returns a notice for each kind.
std::vector<std::string> protect_the_room(std::span<Body> bodies);

}  // namespace sconce::unwrapping

// Turns a triangle soup into a surface that can be walked.
#pragma once

#include <sconce/scene.hpp>
#include <sconce/unwrap.hpp>

#include "unwrap/task.hpp"

#include <glm/geometric.hpp>

namespace sconce::unwrapping {

constexpr uint32_t none = ~0u;

// Corner 3 * face + k also names the edge that leads from it to the face's next corner.
inline uint32_t next_corner(uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
inline uint32_t previous_corner(uint32_t corner) { return corner % 3 == 0 ? corner + 2 : corner - 1; }

struct Face {
    glm::dvec3 normal{0};
    double area = 0;      ///< 0 if degenerate
    float width = 0;      ///< its height over its longest edge
    bool sliver = false;  ///< so thin that rounding decides its normal
};

/// Faces with area that hang together by their vertices.
struct Island {
    std::vector<uint32_t> faces;
    Bounds bounds;
    double area = 0;
    double weight = 1;  ///< multiplies its texels per metre
};

struct Surface {
    std::vector<glm::dvec3> points;  ///< the distinct positions
    std::vector<uint32_t> corners;   ///< each corner's point
    std::vector<uint32_t> twins;     ///< for each edge, the one that runs against it in the next face, or `none`
    std::vector<Face> faces;
    std::vector<Island> islands;

    [[nodiscard]] const glm::dvec3& position(uint32_t corner) const { return points[corners[corner]]; }
};

/// Fills `surface` with `source`, transformed by `to_world`. Throws Error if the arrays are not valid.
Task connect(UnwrapSurface source, glm::dmat3 to_world, Surface& surface);

}  // namespace sconce::unwrapping

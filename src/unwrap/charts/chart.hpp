// A flat piece of a surface.
#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <vector>

namespace sconce::unwrapping {

/// The chart lies to its left.
struct Segment {
    glm::dvec2 from;
    glm::dvec2 to;
};

/// Lengths are in metres, times the weight of its island.
struct Chart {
    std::vector<uint32_t> faces;
    std::vector<uint32_t> corners;  ///< three of `points` for each face
    std::vector<glm::dvec2> points;
    std::vector<Segment> outline;
    double area = 0;
    glm::dvec2 extent{0};  ///< the points lie between zero and this
    double perimeter = 0;  ///< measured along the axes
};

/// Turns and moves `chart` into its smallest box, long side along x, and sets its extent and perimeter. A box's size
/// counts with `gap` added to each side.
void straighten(Chart& chart, double gap);

}  // namespace sconce::unwrapping

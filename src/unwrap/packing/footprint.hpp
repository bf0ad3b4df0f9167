// The texels that a chart needs.
#pragma once

#include "unwrap/charts/chart.hpp"

#include <glm/mat3x2.hpp>
#include <glm/vec3.hpp>

#include <span>

namespace sconce::unwrapping {

/// The texels of a row from `begin` up to `end`.
struct Run {
    int row;
    int begin;
    int end;
};

struct Footprint {
    glm::ivec2 size{0};
    std::vector<Run> runs;  ///< by row, then from the left; none if the footprint is its whole box
    /// A large rectangle inside it, which rules out most places quickly.
    glm::ivec2 core_origin{0};
    glm::ivec2 core_size{0};
    /// Steps of this many, wrapping round, visit all runs in a scattered order that meets an obstacle early.
    size_t probe_stride = 1;

    static Footprint rectangle(glm::ivec2 size) { return {.size = size, .core_size = size}; }
    [[nodiscard]] Footprint half_turned() const;
};

/// The texels within `padding` of any that the shape touches. `to_texels` must keep it `padding` inside of `size`.
Footprint rasterize(std::span<const Segment> outline, const glm::dmat3x2& to_texels, glm::ivec2 size, int padding);

}  // namespace sconce::unwrapping

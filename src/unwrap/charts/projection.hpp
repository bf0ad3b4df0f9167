// Grows a chart by projecting faces along one side of a box. Domes and bumpy ground, which would tear if they were
// unfolded, come out in a few whole pieces.
#pragma once

#include "unwrap/charts/patch.hpp"

namespace sconce::unwrapping {

/// The axes of a box to project the patch's faces on, if that takes fewer seams than the patch has.
std::optional<glm::dmat3> better_box(const Surface& surface, const Patch& patch, ChartScale scale);

class Projector {
public:
    Projector(const Surface& surface, ChartScale scale, Patch& patch)
        : surface_(surface), scale_(scale), patch_(patch) {}

    /// Takes the side of `box` that the seed faces. The patch must be empty.
    void start(uint32_t seed, const glm::dmat3& box);
    /// Tries one more face. False if there is none left to try.
    bool grow();
    /// The linear map that best undoes the chart's foreshortening.
    [[nodiscard]] glm::dmat2 correction() const;

private:
    [[nodiscard]] glm::dvec2 project(uint32_t corner) const;
    void add_face(uint32_t edge, std::array<uint32_t, 3> points);

    const Surface& surface_;
    ChartScale scale_;
    Patch& patch_;
    glm::dmat3 axes_{1};  ///< the chart's x and y, and the direction that it faces
    glm::dvec3 origin_{0};
    std::vector<uint32_t> steps_;  ///< edges whose twins are in the chart
    size_t steps_taken_ = 0;
};

}  // namespace sconce::unwrapping

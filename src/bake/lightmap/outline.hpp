// A triangle on a page, and what it covers of each texel. Lengths are in texels.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>

namespace sconce::baking {

struct Coverage {
    double area = 0;
    glm::dvec2 centroid{0};
};

class Outline {
public:
    explicit Outline(const std::array<glm::dvec2, 3>& corners);

    /// If it is 0, only `centroid` may be called.
    [[nodiscard]] double area() const { return area_; }
    [[nodiscard]] glm::dvec2 centroid() const { return (corners_[0] + corners_[1] + corners_[2]) / 3.0; }
    [[nodiscard]] Coverage coverage(glm::ivec2 texel) const;
    /// A point close to `point` and well in from the edges, or else `point`.
    [[nodiscard]] glm::dvec2 away_from_edges(glm::dvec2 point) const;
    /// The distance to the nearest edge's line: negative outside.
    [[nodiscard]] double clearance(glm::dvec2 point) const;
    [[nodiscard]] glm::dvec3 barycentrics(glm::dvec2 point) const { return distances(point) / heights_; }

private:
    /// From the edge opposite each corner.
    [[nodiscard]] glm::dvec3 distances(glm::dvec2 point) const {
        return inward_x_ * point.x + inward_y_ * point.y + offsets_;
    }

    std::array<glm::dvec2, 3> corners_;
    double area_ = 0;
    glm::dvec3 inward_x_{0};
    glm::dvec3 inward_y_{0};
    glm::dvec3 offsets_{0};
    glm::dvec3 heights_{0};
};

}  // namespace sconce::baking

// Boxes in the form that building a tree wants.
#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>

#include <limits>

namespace sconce::trace {

/// Empty at first.
struct Aabb {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{-std::numeric_limits<float>::max()};

    void add(glm::vec3 point) { add({point, point}); }
    void add(const Aabb& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    [[nodiscard]] Aabb within(const Aabb& other) const { return {glm::max(min, other.min), glm::min(max, other.max)}; }

    [[nodiscard]] bool empty() const { return glm::any(glm::greaterThan(min, max)); }
    [[nodiscard]] glm::vec3 center() const { return 0.5f * (min + max); }
    [[nodiscard]] glm::vec3 extent() const { return max - min; }
    /// In proportion to the chance that a ray meets it.
    [[nodiscard]] float half_area() const {
        const glm::vec3 side = extent();
        return side.x * (side.y + side.z) + side.y * side.z;
    }
    [[nodiscard]] int longest_axis() const {
        const glm::vec3 side = extent();
        return side.x >= std::max(side.y, side.z) ? 0 : (side.y >= side.z ? 1 : 2);
    }
};

/// Something for a tree to hold, or a part of it.
struct Reference {
    Aabb box;
    uint32_t link = 0;
};

}  // namespace sconce::trace

// The border of a growing chart, in a hashed grid that tells quickly whether a new triangle would cover the chart.
#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace sconce::unwrapping {

/// Above 0 if `b` points to the left of `a`.
template <typename Vector>
auto cross(Vector a, Vector b) {
    return a.x * b.y - a.y * b.x;
}

using Triangle = std::array<glm::dvec2, 3>;  ///< counter-clockwise

class Border {
public:
    /// The chart lies to its left.
    struct Edge {
        glm::dvec2 from;
        glm::dvec2 to;
        bool open = true;  ///< false once the chart has grown over it
    };

    void clear();
    /// Returns its place in `edges`.
    uint32_t add(glm::dvec2 from, glm::dvec2 to);
    void close(uint32_t edge) { edges_[edge].open = false; }
    [[nodiscard]] bool is_open(uint32_t edge) const { return edges_[edge].open; }
    /// Whether `triangle`, which adjoins the chart, reaches into it. Touching does not count.
    bool blocks(const Triangle& triangle);
    [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }

private:
    struct Entry {
        uint32_t edge;
        uint32_t next;
    };

    template <typename Visit>
    void for_each_bucket(glm::dvec2 low, glm::dvec2 high, Visit visit);
    void insert(uint32_t edge);
    void rebuild(double longest);

    std::vector<Edge> edges_;
    std::vector<uint32_t> buckets_;  ///< each one's first entry
    std::vector<Entry> entries_;
    double cells_per_unit_ = 0;  ///< 0 while one cell is enough
    size_t next_rebuild_ = 0;
};

}  // namespace sconce::unwrapping

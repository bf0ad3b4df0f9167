// A chart while it grows.
#pragma once

#include "unwrap/charts/border.hpp"
#include "unwrap/charts/chart.hpp"
#include "unwrap/charts/surface.hpp"

#include <glm/mat2x2.hpp>

namespace sconce::unwrapping {

// Of the angle between two faces. Light differs too much across a crease, 63 degrees or more, to filter over it.
constexpr double crease_cosine = 0.45;

/// What the atlas is expected to be like, in metres.
struct ChartScale {
    double texel = 1;
    double gap = 0;   ///< between two charts
    double page = 1;  ///< a page's side
};

/// What growth has done with each face and point. Tasks on different islands of a surface can share it.
struct GrowthMarks {
    explicit GrowthMarks(const Surface& surface)
        : faces(surface.faces.size(), none), points(surface.points.size(), none) {}

    std::vector<uint32_t> faces;   ///< its place in its chart
    std::vector<uint32_t> points;  ///< its latest copy in the chart that is growing
};

class Patch {
public:
    Patch(const Surface& surface, GrowthMarks& marks) : surface_(surface), marks_(marks) { border_.clear(); }

    [[nodiscard]] const Chart& chart() const { return chart_; }
    [[nodiscard]] glm::dvec2 extent() const { return high_ - low_; }
    /// Whether a new point would take the chart past `reach`, and past its first face, which may be larger.
    [[nodiscard]] bool overreaches(glm::dvec2 position, double reach) const;
    /// Whether `edge` exists, and its face is in no chart.
    [[nodiscard]] bool is_free(uint32_t edge) const { return edge != none && marks_.faces[edge / 3] == none; }
    /// The chart's corner that stands for a corner of the surface, or `none`.
    [[nodiscard]] uint32_t in_chart(uint32_t corner) const {
        if (corner == none) return none;
        const uint32_t member = marks_.faces[corner / 3];
        return member < chart_.faces.size() && chart_.faces[member] == corner / 3 ? 3 * member + corner % 3 : none;
    }
    /// Whether the chart goes on over one of its own edges.
    [[nodiscard]] bool is_joined(uint32_t chart_edge) const { return !border_.is_open(border_edges_[chart_edge]); }
    /// Of the chart's points that stand for the surface's `point`, the nearest to `position`; or `none`.
    [[nodiscard]] uint32_t nearest_copy(uint32_t point, glm::dvec2 position) const;
    /// Whether `triangle`, which adjoins the chart, would cover some of it.
    bool blocks(const Triangle& triangle) { return border_.blocks(triangle); }

    uint32_t add_point(uint32_t point, glm::dvec2 position);
    /// Adds the face of `edge`. `points` start at that corner.
    void add_face(uint32_t edge, std::array<uint32_t, 3> points);

    // Both leave the patch empty.
    Chart take(const glm::dmat2& transform);
    /// Frees the faces, and returns them.
    std::vector<uint32_t> dissolve();

private:
    struct Copy {
        uint32_t point;     ///< of the surface
        uint32_t previous;  ///< copy of that point
    };
    void clear();

    const Surface& surface_;
    GrowthMarks& marks_;
    Chart chart_;
    std::vector<Copy> copies_;
    Border border_;
    std::vector<uint32_t> border_edges_;  ///< by edge of the chart
    glm::dvec2 low_{std::numeric_limits<double>::infinity()};
    glm::dvec2 high_ = -low_;
    glm::dvec2 seed_extent_{0};
};

}  // namespace sconce::unwrapping

// Grows a chart by folding face after face into its plane. That is exact for whatever can be unrolled.
#pragma once

#include "unwrap/charts/patch.hpp"

#include <queue>
#include <tuple>

namespace sconce::unwrapping {

class Unfolder {
public:
    Unfolder(const Surface& surface, ChartScale scale, Patch& patch)
        : surface_(surface), scale_(scale), patch_(patch) {}

    /// The patch must be empty.
    void start(uint32_t seed);
    /// Tries one more face. False if there is none left to try.
    bool grow();
    /// Whether some face had to be distorted.
    [[nodiscard]] bool is_curved() const { return curved_; }

private:
    struct Member {
        glm::dvec3 axis;        ///< the direction on the face that is the chart's x
        glm::dvec3 facing;      ///< its normal; a sliver has its neighbour's
        glm::dvec3 plate;       ///< the normal of the last broad face on the way here
        double bevel_left = 0;  ///< for how much further a bend away from `plate` counts as one crease
        double distance = 0;    ///< from the seed
    };
    /// A way into a face: one of its edges, whose twin is in the chart.
    struct Step {
        double distance;
        uint32_t edge;
        bool operator<(const Step& other) const {
            return std::tie(distance, edge) > std::tie(other.distance, other.edge);
        }
    };
    struct Unfolding {
        glm::dvec3 axis;
        glm::dvec2 apex;
    };

    [[nodiscard]] Unfolding unfold(uint32_t edge) const;
    [[nodiscard]] Unfolding blend_around_apex(uint32_t edge, Unfolding own) const;
    bool admit(uint32_t edge, const Triangle& flat);
    void try_step(Step step, bool flat);
    void add_face(uint32_t edge, std::array<uint32_t, 3> points, Member member);

    const Surface& surface_;
    ChartScale scale_;
    Patch& patch_;
    std::vector<Member> members_;
    std::vector<Step> flat_steps_;  ///< taken first, so that borders run along bends
    size_t flat_steps_taken_ = 0;
    std::priority_queue<Step> bent_steps_;
    double distortion_left_ = 0;
    bool curved_ = false;
};

}  // namespace sconce::unwrapping

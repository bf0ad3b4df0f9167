// A scene's walls as a probe grid sees them: a fine lattice of points, and the edges between them that surfaces block.
// Rays decide what is blocked, so a wall divides the lattice however thin it is, and whichever way it runs.
#pragma once

#include "scene/probe_grids.hpp"

namespace sconce::baking {

/// Directions are +x, -x, +y, -y, +z, -z.
inline constexpr int directions = 6;

inline glm::ivec3 step_towards(int direction) {
    glm::ivec3 step{0};
    step[direction / 2] = direction % 2 == 0 ? 1 : -1;
    return step;
}

/// The first surface from a point in one direction, as survey.wgsl packs it.
struct Sight {
    enum class Side : uint8_t { nothing, front, back, one_sided_back };
    static constexpr int distance_steps = 62;

    std::array<int8_t, 3> normal;  ///< in the lattice's coordinates, towards the point; 127 long
    uint8_t bits;

    [[nodiscard]] Side side() const { return Side(bits >> 6); }
    [[nodiscard]] bool is_back() const { return side() >= Side::back; }
    /// Whether it lies before the next point.
    [[nodiscard]] bool blocks() const { return (bits & 63) <= distance_steps; }
    /// In steps, if it blocks.
    [[nodiscard]] float distance() const { return float(bits & 63) / distance_steps; }
};

class Lattice {
public:
    static constexpr int steps_a_cell = 4;
    /// In cells. It keeps the points off walls that were built to the grid's own measure.
    static constexpr glm::vec3 shift{0.0043f, 0.0061f, 0.0053f};

    using Sights = std::array<std::vector<Sight>, directions>;

    static Block points_of(const ProbeGrid& grid) { return {glm::ivec3{grid.size} * steps_a_cell + 1}; }
    /// From the lattice's coordinates, in which its points are at whole numbers.
    static glm::dmat4 to_world(const ProbeGrid& grid);

    Lattice(Block points, Sights sights);

    [[nodiscard]] const Block& points() const { return points_; }
    [[nodiscard]] Sight sight(int point, int direction) const { return sights_[direction][point]; }
    /// Whether there is a next point in that direction, and nothing before it.
    [[nodiscard]] bool is_open(int point, int direction) const { return (open_[point] >> direction & 1) != 0; }
    /// Inside a wall, or in a sealed crack: no light is needed there.
    [[nodiscard]] bool is_buried(int point) const { return buried_[point] != 0; }
    /// In how many directions it sees a back face.
    [[nodiscard]] int backs_seen(int point) const;
    [[nodiscard]] bool is_behind_surfaces(int point) const { return backs_seen(point) >= 4; }

private:
    void find_open_edges();
    void find_buried_points();
    void bury_insides(const std::vector<int>& space);
    [[nodiscard]] int stride(int direction) const { return points_.index(step_towards(direction)); }

    Block points_;
    Sights sights_;
    std::vector<uint8_t> open_;
    std::vector<uint8_t> buried_;
};

}  // namespace sconce::baking

#include "bake/grid/lattice.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace sconce::baking {

static_assert(sizeof(Sight) == 4);

namespace {

/// Of a set of points, and the edges that leave it.
struct Extent {
    double points = 0, borders = 0, backs = 0, one_sided_backs = 0, exits = 0;

    void add_border(Sight sight) {
        ++borders;
        backs += sight.blocks() && sight.is_back();
        one_sided_backs += sight.blocks() && sight.side() == Sight::Side::one_sided_back;
        exits += !sight.blocks();
    }

    /// A cube counts as a slab a third as thick.
    [[nodiscard]] bool is_thin() const {
        const double cells = 2 * points / std::max(borders, 1.0) / Lattice::steps_a_cell;
        return cells < (one_sided_backs > 0.7 * borders ? 1.5 : 0.6);
    }
};

}  // namespace

glm::dmat4 Lattice::to_world(const ProbeGrid& grid) {
    return glm::scale(glm::translate(grid.to_world, glm::dvec3{shift}), glm::dvec3{1.0 / steps_a_cell});
}

Lattice::Lattice(Block points, Sights sights)
    : points_(points), sights_(std::move(sights)), open_(points.count()), buried_(points.count()) {
    find_open_edges();
    find_buried_points();
}

void Lattice::find_open_edges() {
    for (int forth = 0; forth < directions; forth += 2) {
        const int back = forth + 1, step = stride(forth), layer = step * points_.size[forth / 2];
        for (int first = 0; first < points_.count(); first += layer) {
            for (int point = first; point < first + layer - step; ++point) {
                const int is_open = !sight(point, forth).blocks() && !sight(point + step, back).blocks();
                open_[point] |= is_open << forth;
                open_[point + step] |= is_open << back;
            }
        }
    }
}

void Lattice::find_buried_points() {
    std::array<int, directions> strides{};
    for (int direction = 0; direction < directions; ++direction) strides[direction] = stride(direction);
    std::vector<uint8_t> reached(open_.size());
    std::vector<int> space;
    for (int seed = 0; seed < points_.count(); ++seed) {
        if (reached[seed]) continue;
        space = {seed};
        reached[seed] = true;
        for (size_t i = 0; i < space.size(); ++i) {
            const int point = space[i];
            for (int direction = 0; direction < directions; ++direction) {
                const int next = point + strides[direction];
                if (!is_open(point, direction) || reached[next]) continue;
                reached[next] = true;
                space.push_back(next);
            }
        }
        bury_insides(space);
    }
}

int Lattice::backs_seen(int point) const {
    return int(std::ranges::count_if(sights_, [&](const auto& sights) { return sights[point].is_back(); }));
}

/// Back faces alone do not tell: Blender makes every material double-sided, and a room may well be a cube that faces
/// outwards. So the inside of a solid must also be thin. One that passes for a room only costs a few dark probes.
void Lattice::bury_insides(const std::vector<int>& space) {
    constexpr size_t smallest_room = 8;  // points
    Extent whole, behind;
    for (const int point : space) {
        const bool is_behind = is_behind_surfaces(point);
        ++whole.points;
        behind.points += is_behind;
        for (int direction = 0; direction < directions; ++direction) {
            if (is_open(point, direction)) continue;
            whole.add_border(sight(point, direction));
            if (is_behind) behind.add_border(sight(point, direction));
        }
    }
    // Solids that overlap see one another's fronts.
    const bool is_solid = space.size() < smallest_room ||
                          (whole.is_thin() && whole.backs > 0.3 * whole.borders && whole.exits < 0.2 * whole.borders);
    // Mouldings and furniture are often open at the back, so the space inside them is one with the room.
    const bool has_hollows = behind.is_thin();
    for (const int point : space) buried_[point] = is_solid || (has_hollows && is_behind_surfaces(point));
}

}  // namespace sconce::baking

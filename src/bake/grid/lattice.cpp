#include "bake/grid/lattice.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace sconce::baking {

static_assert(sizeof(Sight) == 4);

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
        if (!is_solid(space)) continue;
        for (const int point : space) buried_[point] = true;
    }
}

/// Back faces alone do not tell: Blender makes every material double-sided, and a room may well be a cube that faces
/// outwards. So a solid must also be thin. One that passes for a room only costs a few dark probes.
bool Lattice::is_solid(const std::vector<int>& space) const {
    constexpr size_t smallest_room = 8;  // points
    if (space.size() < smallest_room) return true;
    double borders = 0, backs = 0, one_sided = 0;
    for (const int point : space) {
        for (int direction = 0; direction < directions; ++direction) {
            if (is_open(point, direction)) continue;
            const Sight border = sight(point, direction);
            ++borders;
            backs += border.blocks() && border.is_back();
            one_sided += border.blocks() && border.side() == Sight::Side::one_sided_back;
        }
    }
    const double thickness = 2 * double(space.size()) / borders / steps_a_cell;  // in cells, if it is a slab
    return (backs > 0.7 * borders && thickness < 0.375) || (one_sided > 0.7 * borders && thickness < 1.5);
}

}  // namespace sconce::baking

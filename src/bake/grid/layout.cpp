#include "bake/grid/layout.hpp"

#include <sconce/image.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>
#include <ranges>

namespace sconce::baking {
namespace {

constexpr int steps = Lattice::steps_a_cell;

/// Of a point in the lattice.
struct Merit {
    float cost;        ///< as a probe's place, in steps that it is worth moving
    float importance;  ///< of the light there
};

Merit merit_of(const Lattice& lattice, int point) {
    float crowding = 0;
    int escapes = 0;
    for (int direction = 0; direction < directions; ++direction) {
        const Sight sight = lattice.sight(point, direction);
        if (sight.blocks()) crowding += 3 * (1 - sight.distance()) * (1 - sight.distance());
        escapes += sight.side() == Sight::Side::nothing;
    }
    if (lattice.is_behind_surfaces(point)) crowding += 3 * steps;
    // Where a window joins a room to the open air, too little light outside does less harm than too much inside.
    return escapes >= 3 ? Merit{crowding + steps, 0.2f} : Merit{crowding, 1};
}

/// For each point of a cell and each corner: how far apart they are, and the point's share in the corner's volume.
std::array<std::array<Merit, 8>, cell_points.count()> find_bearings() {
    std::array<std::array<Merit, 8>, cell_points.count()> bearings{};
    for (int i = 0; i < cell_points.count(); ++i) {
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec3 offset = glm::abs(cell_points.place(i) - steps * cell_corners.place(corner));
            const glm::vec3 share = (steps + 0.5f - offset) / ((steps + 1) * (steps + 1.0f));
            bearings[i][corner] = {glm::length(offset), share.x * share.y * share.z};
        }
    }
    return bearings;
}

/// Disjoint sets of the corners of regions. Corner c of region r is number 8r + c.
class SharedCorners {
public:
    explicit SharedCorners(size_t regions) : parents_(8 * regions) { std::iota(parents_.begin(), parents_.end(), 0); }

    uint32_t find(uint32_t corner) {
        while (parents_[corner] != corner) corner = parents_[corner] = parents_[parents_[corner]];
        return corner;
    }

    /// Two cells that follow one another along `axis`, and the numbers of their first regions.
    void join(const CutCell& low, uint32_t first_low, const CutCell& high, uint32_t first_high, int axis) {
        const glm::ivec3 along = step_towards(2 * axis);
        const Block face{cell_points.size - steps * along};
        std::pair last{CutCell::no_region, CutCell::no_region};
        for (int i = 0; i < face.count(); ++i) {
            const std::pair regions{low.point_regions[cell_points.index(face.place(i) + steps * along)],
                                    high.point_regions[cell_points.index(face.place(i))]};
            if (regions == last || std::max(regions.first, regions.second) == CutCell::no_region) continue;
            last = regions;
            for (uint32_t corner = 0; corner < 8; ++corner) {
                if ((corner >> axis & 1) != 0) continue;
                const uint32_t root = find(8 * (first_low + regions.first) + corner + (1 << axis));
                parents_[find(8 * (first_high + regions.second) + corner)] = root;
            }
        }
    }

private:
    std::vector<uint32_t> parents_;
};

}  // namespace

Layout::Layout(Lattice lattice, glm::uvec3 size) : lattice_(std::move(lattice)), cells_{size} {}

bool Layout::advance(const ParallelFor& threads) {
    constexpr size_t cells_a_slice = 4096, cells_a_task = 64;
    const size_t first = cuts_.size(), end = std::min<size_t>(first + cells_a_slice, cells_.count());
    cuts_.resize(end);
    sites_.resize(end);
    threads((end - first + cells_a_task - 1) / cells_a_task, [&](size_t task) {
        for (size_t i = first + task * cells_a_task; i < std::min(first + (task + 1) * cells_a_task, end); ++i) {
            cuts_[i] = cut_cell(lattice_, cells_.place(int(i)));
            sites_[i] = best_sites(cells_.place(int(i)), cuts_[i]);
        }
    });
    return end < size_t(cells_.count());
}

std::vector<Layout::CornerSites> Layout::best_sites(glm::ivec3 cell, const CutCell& cut) const {
    static const auto bearings = find_bearings();
    std::vector<CornerSites> sites(cut.region_count);
    for (int i = 0; i < cell_points.count(); ++i) {
        if (cut.point_regions[i] == CutCell::no_region) continue;
        const int point = lattice_.points().index(cell * steps + cell_points.place(i));
        const Merit merit = merit_of(lattice_, point);
        for (int corner = 0; corner < 8; ++corner) {
            Site& best = sites[cut.point_regions[i]][corner];
            const float cost = merit.cost + bearings[i][corner].cost;
            if (cost < best.cost) std::tie(best.point, best.cost) = std::pair{point, cost};
            best.importance += merit.importance * bearings[i][corner].importance;
        }
    }
    return sites;
}

std::vector<PlacedProbe> Layout::finish(ProbeGrid& grid) const {
    std::vector<uint32_t> first_regions{0};
    for (const CutCell& cut : cuts_) first_regions.push_back(first_regions.back() + cut.region_count);
    SharedCorners shared{first_regions.back()};
    for (int low = 0; low < cells_.count(); ++low) {
        for (int axis = 0; axis < 3; ++axis) {
            const glm::ivec3 next = cells_.place(low) + step_towards(2 * axis);
            if (!cells_.contains(next)) continue;
            const int high = cells_.index(next);
            shared.join(cuts_[low], first_regions[low], cuts_[high], first_regions[high], axis);
        }
    }

    std::vector<uint32_t> probes(8 * size_t{first_regions.back()}, no_probe);  // by a set's root
    std::vector<Site> sites;
    uint32_t next_corner = 0;
    for (const std::vector<CornerSites>& regions : sites_) {
        for (const Site& site : std::views::join(regions)) {
            uint32_t& probe = probes[shared.find(next_corner++)];
            if (probe == no_probe) {
                probe = uint32_t(sites.size());
                sites.emplace_back();
            }
            if (site.cost < sites[probe].cost) sites[probe] = {site.point, site.cost, sites[probe].importance};
            sites[probe].importance += site.importance;
        }
    }
    const auto probe_at = [&](int cell, uint32_t region, uint32_t corner) {
        return cuts_[cell].region_count == 0 ? no_probe
                                             : probes[shared.find(8 * (first_regions[cell] + region) + corner)];
    };
    grid.cells.clear();
    grid.parts.clear();
    for (int cell = 0; cell < cells_.count(); ++cell) {
        grid.cells.push_back({cuts_[cell].cell.planes, uint32_t(grid.parts.size())});
        for (uint32_t part = 0; part < grid.cells.back().part_count(); ++part) {
            ProbeCorners& corners = grid.parts.emplace_back();
            for (uint32_t i = 0; i < 8; ++i) corners[i] = probe_at(cell, cuts_[cell].part_regions[part], i);
        }
    }
    const glm::dmat4 to_world = Lattice::to_world(grid);
    std::vector<PlacedProbe> placed;
    placed.reserve(sites.size());
    for (const Site& site : sites)
        placed.push_back({to_world * glm::dvec4{lattice_.points().place(site.point), 1}, site.importance});
    return placed;
}

void fill_solid_cells(ProbeGrid& grid) {
    if (grid.probes.empty()) grid.probes.emplace_back();
    const auto brightness = [&](uint32_t probe) {
        return probe == Layout::no_probe ? std::numeric_limits<float>::infinity() : luminance(grid.probes[probe][0]);
    };
    uint32_t dimmest = 0;
    std::vector<uint32_t> dimmest_at(nodes_of(grid).count(), Layout::no_probe);
    for_each_corner(grid, [&](uint32_t probe, int node) {
        dimmest = std::ranges::min(dimmest, probe, {}, brightness);
        dimmest_at[node] = std::ranges::min(dimmest_at[node], probe, {}, brightness);
    });
    for_each_corner(grid, [&](uint32_t& probe, int node) {
        if (probe == Layout::no_probe) probe = dimmest_at[node] == Layout::no_probe ? dimmest : dimmest_at[node];
    });
}

}  // namespace sconce::baking

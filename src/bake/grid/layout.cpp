#include "bake/grid/layout.hpp"

#include <sconce/image.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>

namespace sconce::baking {
namespace {

constexpr int steps = Lattice::steps_a_cell;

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

/// How many steps it is worth moving a probe to keep it off that point.
float Layout::drawback(int point) const {
    float crowding = 0;
    int backs = 0, escapes = 0;
    for (int direction = 0; direction < directions; ++direction) {
        const Sight sight = lattice_.sight(point, direction);
        if (sight.blocks()) crowding += 3 * (1 - sight.distance()) * (1 - sight.distance());
        backs += sight.is_back();
        escapes += sight.side() == Sight::Side::nothing;
    }
    // Where a window joins a room to the open air, too little light outside does less harm than too much inside.
    const bool is_in_a_shell = backs >= 4, is_outdoors = escapes >= 3;
    return crowding + (is_in_a_shell ? 3 * steps : 0) + (is_outdoors ? steps : 0);
}

std::vector<Layout::CornerSites> Layout::best_sites(glm::ivec3 cell, const CutCell& cut) const {
    static const auto distances = [] {
        std::array<std::array<float, 8>, cell_points.count()> table{};
        for (int i = 0; i < cell_points.count(); ++i) {
            for (int corner = 0; corner < 8; ++corner)
                table[i][corner] = glm::length(glm::vec3{cell_points.place(i) - steps * cell_corners.place(corner)});
        }
        return table;
    }();
    std::vector<CornerSites> sites(cut.region_count);
    for (int i = 0; i < cell_points.count(); ++i) {
        if (cut.point_regions[i] == CutCell::no_region) continue;
        const int point = lattice_.points().index(cell * steps + cell_points.place(i));
        const float cost = drawback(point);
        for (int corner = 0; corner < 8; ++corner) {
            Site& best = sites[cut.point_regions[i]][corner];
            if (cost + distances[i][corner] < best.cost) best = {point, cost + distances[i][corner]};
        }
    }
    return sites;
}

std::vector<glm::vec3> Layout::finish(ProbeGrid& grid) const {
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
    const auto probe_at = [&](int cell, uint32_t region, uint32_t corner) {
        if (cuts_[cell].region_count == 0) return no_probe;
        uint32_t& probe = probes[shared.find(8 * (first_regions[cell] + region) + corner)];
        const Site site = sites_[cell][region][corner];
        if (probe == no_probe) {
            probe = uint32_t(sites.size());
            sites.push_back(site);
        }
        if (site.cost < sites[probe].cost) sites[probe] = site;
        return probe;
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
    std::vector<glm::vec3> places(sites.size());
    std::ranges::transform(sites, places.begin(), [&](Site site) { return lattice_.points().place(site.point); });
    return places;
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

#include "bake/grid/cutting.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

namespace sconce::baking {
namespace {

constexpr int most_regions = 8;
constexpr uint8_t no_region = CutCell::no_region;
/// In cells: more than a plane is off by in 8 bits, and less than shading lifts a point from its surface.
constexpr float clearance = 0.02f;

/// A place that the planes should assign to its region.
struct Sample {
    glm::vec4 position;  ///< from -0.5 to 0.5, and 1
    int weight;
    uint8_t region;
    uint8_t part = 0;
};

/// The weight of samples, by part and region.
using Tally = std::array<std::array<int, most_regions>, 8>;

/// Numbers the largest regions, and returns how many there are.
uint8_t find_regions(const Lattice& lattice, glm::ivec3 first, std::array<uint8_t, cell_points.count()>& regions) {
    const auto point_at = [&](glm::ivec3 place) { return lattice.points().index(first + place); };
    regions.fill(no_region);
    std::vector<std::pair<size_t, uint8_t>> by_size;
    std::vector<glm::ivec3> region;
    region.reserve(regions.size());
    for (int seed = 0; seed < cell_points.count(); ++seed) {
        if (regions[seed] != no_region || lattice.is_buried(point_at(cell_points.place(seed)))) continue;
        const auto number = regions[seed] = uint8_t(by_size.size());
        region = {cell_points.place(seed)};
        for (size_t i = 0; i < region.size(); ++i) {
            const glm::ivec3 place = region[i];
            for (int direction = 0; direction < directions; ++direction) {
                const glm::ivec3 next = place + step_towards(direction);
                if (!cell_points.contains(next) || regions[cell_points.index(next)] != no_region) continue;
                if (!lattice.is_open(point_at(place), direction) || lattice.is_buried(point_at(next))) continue;
                regions[cell_points.index(next)] = number;
                region.push_back(next);
            }
        }
        by_size.emplace_back(region.size(), number);
    }
    std::ranges::sort(by_size, std::greater{});
    by_size.resize(std::min<size_t>(by_size.size(), most_regions));
    for (uint8_t& number : regions) {
        const auto found = std::ranges::find(by_size, number, &std::pair<size_t, uint8_t>::second);
        number = found == by_size.end() ? no_region : uint8_t(found - by_size.begin());
    }
    return uint8_t(by_size.size());
}

/// What a cell's planes are chosen by, and from.
struct Evidence {
    std::vector<Sample> samples;      ///< the lattice's points, and places just off the surfaces between regions
    std::vector<glm::i8vec4> planes;  ///< those surfaces
};

Evidence collect_evidence(const Lattice& lattice, glm::ivec3 first, const CutCell& cut) {
    Evidence evidence;
    for (int i = 0; i < cell_points.count(); ++i) {
        const uint8_t region = cut.point_regions[i];
        if (region == no_region) continue;
        const glm::ivec3 place = cell_points.place(i);
        const glm::vec3 position = glm::vec3{place} / float{Lattice::steps_a_cell} + Lattice::shift - 0.5f;
        const int point = lattice.points().index(first + place);
        // Where planes cannot keep all apart, a pocket inside furniture must not take space from the room.
        const int weight = lattice.backs_seen(point) >= 2 ? 1 : 16;
        bool is_clear = true;
        for (int direction = 0; direction < directions; ++direction) {
            const glm::ivec3 step = step_towards(direction);
            if (!cell_points.contains(place + step) || cut.point_regions[cell_points.index(place + step)] == region)
                continue;
            const Sight sight = lattice.sight(point, direction);
            if (!sight.blocks()) continue;
            const glm::vec3 normal{sight.normal[0], sight.normal[1], sight.normal[2]};
            const glm::vec3 way = glm::vec3{step} * (sight.distance() / Lattice::steps_a_cell);
            is_clear &= -glm::dot(normal, way) > 127 * clearance;
            evidence.samples.push_back({{position + way + normal * (clearance / 127), 1}, weight, region});
            evidence.planes.emplace_back(normal, std::round(-glm::dot(normal, position + way)));
        }
        if (is_clear) evidence.samples.push_back({{position, 1}, weight, region});
    }
    std::ranges::sort(evidence.planes, {},
                      [](glm::i8vec4 plane) { return std::tuple{plane.x, plane.y, plane.z, plane.w}; });
    evidence.planes.erase(std::ranges::unique(evidence.planes).begin(), evidence.planes.end());
    return evidence;
}

/// With `plane` as plane number `index`.
uint8_t part_of(const Sample& sample, glm::vec4 plane, int index) {
    return sample.part | uint8_t(glm::dot(plane, sample.position) > 0) << index;
}

Tally tally(const std::vector<Sample>& samples, glm::vec4 plane = glm::vec4{0}, int index = 0) {
    Tally counts{};
    for (const Sample& sample : samples) counts[part_of(sample, plane, index)][sample.region] += sample.weight;
    return counts;
}

/// The pairs of samples that share a part but not a region.
int confusion(const Tally& counts) {
    int pairs = 0;
    for (const auto& part : counts) {
        int earlier = 0;
        for (const int count : part) {
            pairs += earlier * count;
            earlier += count;
        }
    }
    return pairs;
}

/// Moves a plane from a wall's face to its middle, where errors matter least.
glm::i8vec4 centered(glm::i8vec4 plane, const std::vector<Sample>& samples) {
    float ahead = 127, behind = 127;
    for (const Sample& sample : samples) {
        const float height = glm::dot(glm::vec4{plane}, sample.position);
        float& nearest = height > 0 ? ahead : behind;
        nearest = std::min(nearest, std::abs(height));
    }
    plane.w = int8_t(std::clamp(float(plane.w) + std::trunc((behind - ahead) / 2), -127.0f, 127.0f));
    return plane;
}

/// Greedily: each plane is the one that tells most pairs apart.
void choose_planes(Evidence& evidence, ProbeCell& cell) {
    int least = confusion(tally(evidence.samples));
    for (int index = 0; index < int(cell.planes.size()) && least > 0; ++index) {
        std::optional<glm::i8vec4> best;
        for (const glm::i8vec4 plane : evidence.planes) {
            const int pairs = confusion(tally(evidence.samples, plane, index));
            if (pairs < least) std::tie(least, best) = std::pair{pairs, plane};
            if (least == 0) break;
        }
        if (!best) return;
        cell.planes[index] = centered(*best, evidence.samples);
        for (Sample& sample : evidence.samples) sample.part = part_of(sample, cell.planes[index], index);
    }
}

/// Gives each part its commonest region, and drops the regions that get none.
void assign_regions(const Tally& counts, CutCell& cut) {
    std::array<uint8_t, most_regions> renumbered{};
    renumbered.fill(no_region);
    cut.region_count = 0;
    for (uint32_t part = 0; part < cut.cell.part_count(); ++part) {
        // A part without samples follows one that is only a plane away.
        std::array<int64_t, most_regions> votes{};
        for (uint32_t other = 0; other < cut.cell.part_count(); ++other) {
            const int64_t weight = std::array{1 << 30, 1 << 15, 1, 0}[std::popcount(part ^ other)];
            for (int region = 0; region < most_regions; ++region) votes[region] += weight * counts[other][region];
        }
        uint8_t& number = renumbered[std::ranges::max_element(votes) - votes.begin()];
        if (number == no_region) number = cut.region_count++;
        cut.part_regions[part] = number;
    }
    for (uint8_t& region : cut.point_regions) region = region == no_region ? no_region : renumbered[region];
}

}  // namespace

CutCell cut_cell(const Lattice& lattice, glm::ivec3 cell) {
    const glm::ivec3 first = cell * Lattice::steps_a_cell;
    CutCell cut;
    cut.region_count = find_regions(lattice, first, cut.point_regions);
    if (cut.region_count < 2) return cut;
    Evidence evidence = collect_evidence(lattice, first, cut);
    choose_planes(evidence, cut.cell);
    assign_regions(tally(evidence.samples), cut);
    return cut;
}

}  // namespace sconce::baking

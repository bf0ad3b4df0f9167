#include "unwrap/charts/border.hpp"

#include "unwrap/charts/surface.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>

namespace sconce::unwrapping {
namespace {

constexpr size_t edges_in_one_cell = 48;
constexpr double most_cells_across = 16;  // for one triangle
constexpr double touching = 1e-7;         // of a triangle's size
// Wider than that, because two edges of a slit may have crossed by as much, and a triangle on one then starts inside.
constexpr double coinciding = 100 * touching;
// A border this crowded counts as in the way, which bounds the cost of a triangle in a huge fan.
constexpr size_t most_visits = 4096;

double longer_side(glm::dvec2 extent) { return std::max(std::abs(extent.x), std::abs(extent.y)); }

/// A separating axis test. An edge that lies on a side of the triangle enters it if the chart is on the inner side.
bool enters(const Border::Edge& edge, const Triangle& triangle, double size) {
    const glm::dvec2 along = edge.to - edge.from;
    bool on_a_side = false;
    for (size_t k = 0; k < 3; ++k) {
        const glm::dvec2 side = triangle[(k + 1) % 3] - triangle[k];
        const double scale = size * longer_side(side);
        const double from = cross(side, edge.from - triangle[k]);
        const double to = cross(side, edge.to - triangle[k]);
        if (std::max(from, to) > touching * scale) continue;
        if (std::min(from, to) < -coinciding * scale || glm::dot(side, along) <= 0) return false;
        on_a_side = true;
    }
    const auto [right, left] =
        std::minmax({cross(along, triangle[0] - edge.from), cross(along, triangle[1] - edge.from),
                     cross(along, triangle[2] - edge.from)});
    const double margin = touching * size * longer_side(along);
    return on_a_side || (right < margin && left > margin);
}

}  // namespace

template <typename Visit>
void Border::for_each_bucket(glm::dvec2 low, glm::dvec2 high, Visit visit) {
    const auto cell = [&](double position) { return static_cast<int64_t>(position * cells_per_unit_); };
    for (int64_t y = cell(low.y); y <= cell(high.y); ++y) {
        for (int64_t x = cell(low.x); x <= cell(high.x); ++x) {
            visit(buckets_[static_cast<uint64_t>(x + y * 7919) & (buckets_.size() - 1)]);
        }
    }
}

void Border::clear() {
    edges_.clear();
    entries_.clear();
    buckets_.assign(1, none);
    cells_per_unit_ = 0;
    next_rebuild_ = edges_in_one_cell;
}

uint32_t Border::add(glm::dvec2 from, glm::dvec2 to) {
    const auto edge = static_cast<uint32_t>(edges_.size());
    edges_.push_back({from, to});
    insert(edge);
    return edge;
}

void Border::insert(uint32_t edge) {
    const Edge& ends = edges_[edge];
    for_each_bucket(glm::min(ends.from, ends.to), glm::max(ends.from, ends.to), [&](uint32_t& bucket) {
        entries_.push_back({edge, bucket});
        bucket = static_cast<uint32_t>(entries_.size() - 1);
    });
}

void Border::rebuild(double longest) {
    double total = 0;
    size_t count = 0;
    for (const Edge& edge : edges_) {
        if (!edge.open) continue;
        const double length = longer_side(edge.to - edge.from);
        longest = std::max(longest, length);
        total += length;
        ++count;
    }
    cells_per_unit_ = 1 / std::max(2 * total / static_cast<double>(count), 4 * longest / most_cells_across);
    next_rebuild_ = 3 * edges_.size();
    buckets_.assign(std::bit_ceil(edges_.size()), none);
    entries_.clear();
    for (uint32_t edge = 0; edge < edges_.size(); ++edge) {
        if (edges_[edge].open) insert(edge);
    }
}

bool Border::blocks(const Triangle& triangle) {
    const glm::dvec2 low = glm::min(glm::min(triangle[0], triangle[1]), triangle[2]);
    const glm::dvec2 high = glm::max(glm::max(triangle[0], triangle[1]), triangle[2]);
    const double size = longer_side(high - low);
    // So thin a triangle could lie inside the chart, only touching its border, and lead others in.
    if (cross(triangle[1] - triangle[0], triangle[2] - triangle[0]) < coinciding * size * size) return true;
    if (edges_.size() >= next_rebuild_ || size * cells_per_unit_ > most_cells_across) rebuild(size);

    bool blocked = false;
    size_t visits = 0;
    for_each_bucket(low, high, [&](uint32_t& bucket) {
        for (uint32_t* link = &bucket; *link != none && !blocked;) {
            Entry& entry = entries_[*link];
            const Edge& edge = edges_[entry.edge];
            if (!edge.open) {
                *link = entry.next;
                continue;
            }
            const glm::dvec2 gap = glm::max(glm::min(edge.from, edge.to) - high, low - glm::max(edge.from, edge.to));
            blocked =
                ++visits > most_visits || (std::max(gap.x, gap.y) <= coinciding * size && enters(edge, triangle, size));
            link = &entry.next;
        }
    });
    return blocked;
}

}  // namespace sconce::unwrapping

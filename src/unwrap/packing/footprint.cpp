#include "unwrap/packing/footprint.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <numeric>

namespace sconce::unwrapping {
namespace {

/// The texels that a segment touches in a row, and whether it crosses the row's middle upwards (1) or downwards (-1).
struct Touch {
    Run run;
    int winding;
};

/// Appends `run`, or joins it to the last one if they meet or `bridge` is set. Runs must come in order.
void append(std::vector<Run>& runs, Run run, bool bridge = false) {
    if (runs.empty() || runs.back().row != run.row || (run.begin > runs.back().end && !bridge)) {
        runs.push_back(run);
    } else {
        runs.back().end = std::max(runs.back().end, run.end);
    }
}

void trace(glm::dvec2 from, glm::dvec2 to, glm::ivec2 last_texel, int padding, std::vector<Touch>& touches) {
    const int direction = from.y < to.y ? 1 : -1;
    if (direction < 0) std::swap(from, to);
    const auto texel = [&](double position, int axis) {
        return std::clamp(static_cast<int>(position), padding, last_texel[axis]);
    };
    const int last_row = texel(to.y, 1);
    double x = from.x;
    for (int row = texel(from.y, 1); row <= last_row; ++row) {
        const double next_x = row == last_row ? to.x : from.x + (to.x - from.x) * (row + 1 - from.y) / (to.y - from.y);
        const bool crosses = from.y <= row + 0.5 && row + 0.5 < to.y;
        touches.push_back({{row, texel(std::min(x, next_x), 0) - padding, texel(std::max(x, next_x), 0) + 1 + padding},
                           crosses ? direction : 0});
        x = next_x;
    }
}

/// The outline and what it encloses, by the non-zero rule.
std::vector<Run> fill(const std::vector<Touch>& touches, int rows) {
    std::vector<uint32_t> cursors(rows + 1);
    for (const Touch& touch : touches) ++cursors[touch.run.row + 1];
    std::partial_sum(cursors.begin(), cursors.end(), cursors.begin());
    std::vector<Touch> by_row(touches.size());
    for (const Touch& touch : touches) by_row[cursors[touch.run.row]++] = touch;

    std::vector<Run> runs;
    runs.reserve(rows);
    uint32_t first = 0;
    for (const uint32_t end : cursors) {
        const std::span row = std::span{by_row}.subspan(first, end - first);
        std::ranges::sort(row, {}, [](const Touch& touch) { return touch.run.begin; });
        int winding = 0;
        for (const Touch& touch : row) {
            append(runs, touch.run, winding != 0);
            winding += touch.winding;
        }
        first = end;
    }
    return runs;
}

/// Adds to each row those within `padding` of it. Each pass doubles the reach.
std::vector<Run> thicken(std::vector<Run> runs, int padding) {
    for (Run& run : runs) run.row -= padding;
    std::vector<Run> merged;
    merged.reserve(runs.size() + 2 * padding);
    for (int height = 1; height <= 2 * padding;) {
        const int shift = std::min(height, 2 * padding + 1 - height);
        auto plain = runs.begin();
        for (Run shifted : runs) {
            shifted.row += shift;
            for (; plain != runs.end() && std::tie(plain->row, plain->begin) < std::tie(shifted.row, shifted.begin);
                 ++plain) {
                append(merged, *plain);
            }
            append(merged, shifted);
        }
        std::swap(runs, merged);
        merged.clear();
        height += shift;
    }
    return runs;
}

/// Grows a rectangle from the widest run, each time by the row above or below that narrows it less.
void find_core(Footprint& footprint) {
    const std::vector<Run>& runs = footprint.runs;
    const auto width = [](const Run& run) { return run.end - run.begin; };
    const auto widest = std::ranges::max_element(runs, {}, width);
    Run shared = *widest;
    const auto widest_overlap = [&](auto& cursor, const auto& end, int row) {
        Run best{row, 0, 0};
        while (cursor != end && cursor->row != row && std::abs(cursor->row - row) == 1) ++cursor;
        for (auto run = cursor; run != end && run->row == row; ++run) {
            const Run overlap{row, std::max(run->begin, shared.begin), std::min(run->end, shared.end)};
            if (width(overlap) > width(best)) best = overlap;
        }
        return best;
    };
    auto upwards = std::make_reverse_iterator(widest);
    auto downwards = widest;
    for (int top = shared.row, height = 1; width(shared) > 0; ++height) {
        if (width(shared) * height > footprint.core_size.x * footprint.core_size.y) {
            footprint.core_origin = {shared.begin, top};
            footprint.core_size = {width(shared), height};
        }
        const Run above = widest_overlap(upwards, runs.rend(), top - 1);
        const Run below = widest_overlap(downwards, runs.end(), top + height);
        shared = width(above) > width(below) ? above : below;
        top = std::min(top, shared.row);
    }
}

}  // namespace

Footprint Footprint::half_turned() const {
    Footprint turned{size, {runs.rbegin(), runs.rend()}, size - core_origin - core_size, core_size, probe_stride};
    for (Run& run : turned.runs) run = {size.y - 1 - run.row, size.x - run.end, size.x - run.begin};
    return turned;
}

Footprint rasterize(std::span<const Segment> outline, const glm::dmat3x2& to_texels, glm::ivec2 size, int padding) {
    std::vector<Touch> touches;
    touches.reserve(outline.size() + 2 * size.y);
    for (const Segment& segment : outline) {
        trace(to_texels * glm::dvec3{segment.from, 1}, to_texels * glm::dvec3{segment.to, 1}, size - padding - 1,
              padding, touches);
    }
    Footprint footprint{.size = size, .runs = thicken(fill(touches, size.y), padding)};
    find_core(footprint);
    if (footprint.core_size == size) footprint.runs.clear();
    footprint.probe_stride = 1 + footprint.runs.size() * 3 / 8;
    while (std::gcd(footprint.probe_stride, footprint.runs.size()) > 1) ++footprint.probe_stride;
    return footprint;
}

}  // namespace sconce::unwrapping

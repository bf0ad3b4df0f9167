#include "trace/sky_table.hpp"

#include <cmath>
#include <numbers>

#include "gpu_scene/panorama.hpp"

namespace sconce::trace {
namespace {

constexpr Size grid{256, 128};  ///< SKY_GRID in sky.wgsl

/// Over the pixels that a cell touches.
double cell_luminance(const Image& panorama, uint32_t x, uint32_t y) {
    const auto span_of = [](uint32_t cell, uint32_t cells, uint32_t pixels) {
        return std::pair{cell * pixels / cells, ((cell + 1) * pixels + cells - 1) / cells};
    };
    const auto [left, right] = span_of(x, grid.width, panorama.size.width);
    const auto [top, bottom] = span_of(y, grid.height, panorama.size.height);
    double sum = 0;
    for (uint32_t row = top; row < bottom; ++row) {
        for (uint32_t column = left; column < right; ++column) sum += luminance(panorama.at(column, row));
    }
    return sum / ((right - left) * (bottom - top));
}

}  // namespace

std::vector<SkyCell> tabulate_sky(const Image& panorama) {
    constexpr double even_over_mean = 3;
    constexpr double least_share = 0.15;
    if (panorama.size.area() == 1) return {};
    const double mean = gpu_scene::mean_luminance(panorama);
    std::vector<double> excess;
    double total = 0;
    for (uint32_t y = 0; y < grid.height; ++y) {
        for (uint32_t x = 0; x < grid.width; ++x) {
            excess.push_back(std::max(cell_luminance(panorama, x, y) - even_over_mean * mean, 0.0));
            total += excess.back() * gpu_scene::solid_angle(y, grid);
        }
    }
    if (total <= least_share * 4 * std::numbers::pi * mean) return {};

    std::vector<SkyCell> cells;
    double below = 0;
    for (const double radiance : excess) {
        const double chance = radiance / total * gpu_scene::solid_angle(cells.size() / grid.width, grid);
        cells.push_back({float(below), float(chance), float(radiance / total)});
        below += chance;
    }
    return cells;
}

}  // namespace sconce::trace

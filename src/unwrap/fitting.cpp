#include "unwrap/fitting.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sconce::unwrapping {
namespace {

// Shares of the pages, as `Demand` counts them.
constexpr double likely_fill = 0.97;
constexpr double most_padding_fill = 0.5;
// Above this many charts times rows of a page, a trial is dear and luck plays little part, so the search is shorter.
constexpr size_t dear_trial = 1'500'000;

Demand total_demand(std::span<const ChartedMesh> meshes, int padding) {
    Demand total;
    for (const ChartedMesh& mesh : meshes) {
        const Demand one{mesh, padding};
        for (const double scale : mesh.instance_scales) {
            total.area += one.area * scale * scale;
            total.border += one.border * scale;
            total.least += one.least;
        }
    }
    return total;
}

/// The length that must fit on a page. A few longer charts (a cable, a skirting board) are squeezed instead, so that
/// they do not hold back the density of all else.
double longest_that_matters(std::span<const ChartedMesh> meshes, double total_area) {
    constexpr double most_squeezed_share = 0.02;
    std::vector<std::pair<double, double>> lengths_and_areas;
    for (const ChartedMesh& mesh : meshes) {
        for (const std::vector<Chart>& charts : mesh.surfaces) {
            const auto copies = static_cast<double>(mesh.instance_scales.size());
            for (const Chart& chart : charts) lengths_and_areas.emplace_back(chart.extent.x, chart.area * copies);
        }
    }
    std::ranges::make_heap(lengths_and_areas);
    double squeezed_area = 0;
    while (lengths_and_areas.size() > 1) {
        squeezed_area += lengths_and_areas[0].second;
        if (squeezed_area >= most_squeezed_share * total_area) break;
        std::ranges::pop_heap(lengths_and_areas);
        lengths_and_areas.pop_back();
    }
    return lengths_and_areas[0].first;
}

Error too_many_pages(int size, const std::string& fix) {
    return Error{"the charts need more than " + std::to_string(most_pages) + " pages of " + std::to_string(size) +
                 " texels: " + fix};
}

/// Closes in on the highest density that fits. It tries two at a time, however many threads there are, so that the
/// result never depends on them.
struct Search {
    std::span<const ChartedMesh> meshes;
    Scheduler& scheduler;
    float& progress;
    Layout& best;
    double limit;      ///< of the density
    double precision;  ///< a ratio of densities

    Task run(PageFormat format, std::array<double, 2> densities);
};

Task Search::run(PageFormat format, std::array<double, 2> densities) {
    constexpr double hopeless_stride = 100;
    std::optional<double> too_high;
    double stride = densities[1] / densities[0];
    while (stride < hopeless_stride) {
        const double excess = std::max(1.0, densities[1] / limit);
        std::array<Layout, 2> trials;
        std::vector<Task> tasks;
        tasks.reserve(trials.size());
        for (size_t i = 0; i < 2; ++i)
            tasks.push_back(lay_out(meshes, densities[i] / excess, format, false, trials[i]));
        co_await scheduler.all(std::move(tasks));
        progress = std::lerp(progress, 1.0f, 0.3f);

        for (Layout& trial : trials) {
            if (trial.pages > 0 && trial.density > best.density) best = std::move(trial);
        }
        for (const double density : densities) {
            if (density / excess > best.density) too_high = std::min(too_high.value_or(limit), density / excess);
        }
        if (best.density * precision >= too_high.value_or(limit)) co_return;
        if (!too_high) {
            densities = {best.density * stride, best.density * stride * stride};
        } else if (best.pages == 0) {
            densities = {*too_high / (stride * stride), *too_high / stride};
        } else {
            densities = {std::lerp(best.density, *too_high, 1 / 3.0), std::lerp(best.density, *too_high, 2 / 3.0)};
            stride = 1;
        }
        stride *= stride;
    }
}

}  // namespace

Task fit_to_pages(std::span<const ChartedMesh> meshes, int size, int padding, Scheduler& scheduler, float& progress,
                  Layout& layout) {
    const Demand demand = total_demand(meshes, padding);
    const bool is_dear = count_charts(meshes) * size > dear_trial;
    const double limit = (size - 2 * padding) / longest_that_matters(meshes, demand.area);
    Search search{meshes, scheduler, progress, layout, limit, is_dear ? 1.012 : 1.004};

    const double page_texels = static_cast<double>(size) * size;
    PageFormat format{size, padding};
    for (double pages = std::ceil(demand.least / (most_padding_fill * page_texels)); layout.pages == 0; pages *= 2) {
        if (pages > most_pages) throw too_many_pages(size, "use a larger atlas or less padding");
        format.most_pages = static_cast<uint32_t>(pages);
        const double guess = demand.density_for(likely_fill * page_texels * pages);
        co_await search.run(format, {guess / 1.033, guess});
    }
    for (const Order order : {Order::area, Order::height}) {
        format.order = order;
        if (!is_dear) co_await search.run(format, {1.01 * layout.density, 1.02 * layout.density});
    }
}

Task fit_to_density(std::span<const ChartedMesh> meshes, double density, int size, int padding, bool tight,
                    Layout& layout) {
    if (total_demand(meshes, padding).at(density) < static_cast<double>(size) * size * most_pages) {
        co_await lay_out(meshes, density, {size, padding, most_pages}, tight, layout);
    }
    if (layout.pages == 0) throw too_many_pages(size, "ask for fewer texels per metre");
}

}  // namespace sconce::unwrapping

#include "unwrap/layout.hpp"

#include <glm/common.hpp>
#include <glm/mat2x2.hpp>

#include <algorithm>

namespace sconce::unwrapping {
namespace {

/// A mesh's tiles, and what became of them.
struct Draft {
    size_t first_tile = 0;  ///< in the atlas's list: its charts or, if it is shared, its sheets for each instance
    std::vector<Tile> sheet_tiles;
    Packing sheets;
};

bool is_shared(const ChartedMesh& mesh) { return mesh.instance_scales.size() > 1; }

/// The instance scale that a shared mesh's sheets are packed for. Larger instances magnify the sheet, padding and all;
/// smaller ones cannot shrink it. The smallest scale keeps the density even, and is taken unless it wastes too much.
double sheet_scale(const ChartedMesh& mesh, double density, PageFormat format) {
    constexpr double tolerated_waste = 1.5;
    const Demand demand{mesh, format.padding};
    const auto texels = [&](double scale) {
        double copies = 0;
        for (const double instance : mesh.instance_scales) copies += std::pow(std::max(1.0, instance / scale), 2);
        return copies * demand.at(scale * density);
    };
    const double most_magnification = format.size / (8.0 * (2 * format.padding + 1));
    double scale = std::min(1.0, std::max(std::ranges::min(mesh.instance_scales), 1 / most_magnification));
    double cheapest = texels(1);
    for (int times = 1; times * scale < 1; times *= 2) cheapest = std::min(cheapest, texels(times * scale));
    while (texels(scale) > tolerated_waste * cheapest) scale = std::min(1.0, 2 * scale);
    return scale;
}

class Arranger {
public:
    Arranger(std::span<const ChartedMesh> meshes, PageFormat format, Layout& layout)
        : meshes_(meshes), format_(format), layout_(layout), drafts_(meshes.size()) {}

    Task run(bool tight);

private:
    void add_charts(const ChartedMesh& mesh, double density, int largest, std::vector<Tile>& tiles);
    Task add_instances(const ChartedMesh& mesh, Draft& draft);
    [[nodiscard]] MeshLayout describe(const ChartedMesh& mesh, const Draft& draft) const;

    std::span<const ChartedMesh> meshes_;
    PageFormat format_;
    Layout& layout_;
    std::vector<Draft> drafts_;
    std::vector<Tile> tiles_;
    Packing atlas_;
    uint32_t groups_ = 0;
};

void Arranger::add_charts(const ChartedMesh& mesh, double density, int largest, std::vector<Tile>& tiles) {
    for (const std::vector<Chart>& charts : mesh.surfaces) {
        ++groups_;
        for (const Chart& chart : charts) {
            tiles.push_back(make_tile(chart, density, format_.padding, largest));
            tiles.back().group = groups_;
            if (chart.extent.x * density > 1.05 * largest) ++layout_.squeezed_charts;
        }
    }
}

Task Arranger::add_instances(const ChartedMesh& mesh, Draft& draft) {
    const double scale = sheet_scale(mesh, layout_.density, format_);
    const int largest = static_cast<int>(format_.size * scale);
    add_charts(mesh, scale * layout_.density, largest, draft.sheet_tiles);
    if (draft.sheet_tiles.empty()) co_return;
    co_await pack_tightly(draft.sheet_tiles, {largest, format_.padding, ~0u}, draft.sheets);
    // Large squares would leave much of a page empty. Sheets as wide as its columns stack up in them.
    constexpr int most_columns = 4;
    if (const int columns = largest / draft.sheets.page_size; columns <= most_columns) {
        Packing wide;
        co_await pack(draft.sheet_tiles, {largest / columns, format_.padding}, wide);
        if (!wide.used.empty()) draft.sheets = std::move(wide);
    }
    ++groups_;
    for (const glm::ivec2 sheet : draft.sheets.used) {
        for (const double instance : mesh.instance_scales) {
            const glm::ivec2 size = glm::round(glm::dvec2{sheet} * std::max(1.0, instance / scale));
            tiles_.push_back({.size = size, .group = groups_});
        }
    }
}

MeshLayout Arranger::describe(const ChartedMesh& mesh, const Draft& draft) const {
    MeshLayout described;
    const bool shared = is_shared(mesh);
    size_t tile = shared ? 0 : draft.first_tile;
    for (const std::vector<Chart>& charts : mesh.surfaces) {
        std::vector<MeshLayout::Place>& places = described.places.emplace_back(charts.size());
        for (MeshLayout::Place& place : places) {
            const Spot& spot = (shared ? draft.sheets : atlas_).spots[tile];
            const glm::dvec2 size = shared ? draft.sheets.used[spot.page] : glm::ivec2{atlas_.page_size};
            const glm::dmat2 normalize{1 / size.x, 0, 0, 1 / size.y};
            place = {spot.page, normalize * to_texels((shared ? draft.sheet_tiles : tiles_)[tile++], spot)};
            if (!shared) described.regions.try_emplace(spot.page, 1, AtlasRegion{.page = spot.page});
        }
    }
    tile = draft.first_tile;
    const auto page_size = static_cast<float>(atlas_.page_size);
    for (uint32_t sheet = 0; sheet < draft.sheets.used.size(); ++sheet) {
        for (size_t instance = 0; instance < mesh.instance_scales.size(); ++instance, ++tile) {
            const Spot& spot = atlas_.spots[tile];
            described.regions[sheet].push_back(
                {spot.page, glm::vec2{spot.corner} / page_size, glm::vec2{tiles_[tile].size} / page_size});
        }
    }
    return described;
}

Task Arranger::run(bool tight) {
    Pacer pacer;
    for (size_t i = 0; i < meshes_.size(); ++i) {
        drafts_[i].first_tile = tiles_.size();
        if (is_shared(meshes_[i])) {
            co_await add_instances(meshes_[i], drafts_[i]);
        } else {
            add_charts(meshes_[i], layout_.density, format_.size, tiles_);
        }
        co_await pacer.step();
    }
    co_await (tight ? pack_tightly : pack)(tiles_, format_, atlas_);
    if (atlas_.used.empty()) co_return;
    layout_.size = atlas_.page_size;
    layout_.pages = static_cast<uint32_t>(atlas_.used.size());
    for (size_t i = 0; i < meshes_.size(); ++i) {
        layout_.meshes.push_back(describe(meshes_[i], drafts_[i]));
        co_await pacer.step();
    }
}

}  // namespace

size_t count_charts(std::span<const ChartedMesh> meshes) {
    size_t count = 0;
    for (const ChartedMesh& mesh : meshes) {
        for (const std::vector<Chart>& charts : mesh.surfaces) count += charts.size() * mesh.instance_scales.size();
    }
    return count;
}

Demand::Demand(const ChartedMesh& mesh, int padding) {
    const double gap = 2 * padding + 0.5;  // on average half a texel is lost to rounding up
    for (const std::vector<Chart>& charts : mesh.surfaces) {
        for (const Chart& chart : charts) {
            area += chart.area;
            border += chart.perimeter / 2 * gap;
            least += gap * gap;
        }
    }
}

double Demand::density_for(double texels) const {
    const double spare = texels - least;
    return 2 * spare / (border + std::sqrt(border * border + 4 * area * spare));
}

Task lay_out(std::span<const ChartedMesh> meshes, double density, PageFormat format, bool tight, Layout& layout) {
    layout = {.density = density};
    Arranger arranger{meshes, format, layout};
    co_await arranger.run(tight);
}

}  // namespace sconce::unwrapping

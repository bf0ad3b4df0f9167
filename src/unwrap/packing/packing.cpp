#include "unwrap/packing/packing.hpp"

#include "unwrap/packing/page.hpp"

#include <glm/common.hpp>
#include <glm/mat2x2.hpp>

#include <algorithm>
#include <map>
#include <tuple>

namespace sconce::unwrapping {
namespace {

constexpr double most_snap = 0.05;         // the share by which a side may change, to end on a texel's edge
constexpr double thinnest_side = 0.5;      // texels
constexpr double negligible_waste = 0.03;  // of a tile's box
constexpr double inset = 1.0 / 128;        // texels; keeps rounded coordinates out of the next texel

glm::ivec2 turned_size(const Tile& tile, int quarter_turns) {
    return quarter_turns % 2 == 0 ? tile.size : glm::ivec2{tile.size.y, tile.size.x};
}

/// The texels that the tile is likely to take.
double weight(const Tile& tile) {
    const double box = static_cast<double>(tile.size.x) * tile.size.y;
    if (tile.chart == nullptr) return box;
    const glm::dvec2 inner = tile.chart->extent * tile.scale;
    return box - inner.x * inner.y + tile.chart->area * tile.scale.x * tile.scale.y;
}

Footprint footprint(const Tile& tile, int quarter_turns, int padding) {
    const glm::ivec2 size = turned_size(tile, quarter_turns);
    const double box = static_cast<double>(size.x) * size.y;
    const bool is_thin = std::min(size.x, size.y) <= 2 * padding + 1;
    if (tile.chart == nullptr || is_thin || box - weight(tile) < 4 + negligible_waste * box)
        return Footprint::rectangle(size);
    return rasterize(tile.chart->outline, to_texels(tile, {.quarter_turns = quarter_turns}), size, padding);
}

float rank(const Tile& tile, Order order) {
    const glm::vec2 size = tile.size;
    if (order == Order::perimeter) return size.x + size.y;
    return order == Order::area ? size.x * size.y : size.y + size.x / (1 + size.x);
}

class Packer {
public:
    Packer(std::span<const Tile> tiles, PageFormat format, Packing& packing)
        : tiles_(tiles), format_(format), packing_(packing) {}

    Task run();

private:
    struct Group {
        std::span<const uint32_t> tiles;
        double weight = 0;
    };
    struct OpenPage {
        Page page;
        double room;  ///< no heavier group is tried here
    };

    [[nodiscard]] std::vector<Group> sorted_groups();
    bool open_page();
    bool place(uint32_t tile, uint32_t page);
    void remove(uint32_t tile);
    Task place_together(Group group, bool& placed);
    Task place_apart(Group group, bool& placed);

    std::span<const Tile> tiles_;
    PageFormat format_;
    Packing& packing_;
    std::vector<uint32_t> order_;
    std::vector<OpenPage> pages_;
    Pacer pacer_;
};

/// Large before small, so that the small fill the gaps.
std::vector<Packer::Group> Packer::sorted_groups() {
    const auto group_of = [&](uint32_t tile) { return format_.most_pages == 1 ? 0 : tiles_[tile].group; };
    std::vector<std::tuple<uint32_t, float, uint32_t>> keys(tiles_.size());
    for (uint32_t tile = 0; tile < keys.size(); ++tile)
        keys[tile] = {group_of(tile), -rank(tiles_[tile], format_.order), tile};
    std::ranges::sort(keys);
    order_.resize(keys.size());
    std::vector<Group> groups;
    for (size_t i = 0; i < keys.size(); ++i) {
        order_[i] = std::get<2>(keys[i]);
        if (i == 0 || group_of(order_[i]) != group_of(order_[i - 1])) groups.push_back({{&order_[i], 0}});
        Group& group = groups.back();
        group = {{group.tiles.data(), group.tiles.size() + 1}, group.weight + weight(tiles_[order_[i]])};
    }
    std::ranges::stable_sort(groups, std::greater{}, &Group::weight);
    return groups;
}

bool Packer::open_page() {
    if (pages_.size() == format_.most_pages) return false;
    pages_.push_back({Page{format_.size}, static_cast<double>(format_.size) * format_.size});
    return true;
}

/// Lays the tile flat if it can, and else upright; either way up, whichever gets nearer the top.
bool Packer::place(uint32_t tile, uint32_t page_index) {
    Page& page = pages_[page_index].page;
    const bool may_turn = tiles_[tile].chart != nullptr;
    std::optional<Spot> best;
    Footprint shape;
    for (int turns = 0; turns < (may_turn ? 2 : 1) && !best; ++turns) {
        shape = footprint(tiles_[tile], turns, format_.padding);
        if (const auto corner = page.find(shape, format_.size)) best = {page_index, *corner, turns};
        if (shape.runs.empty()) continue;
        Footprint turned = shape.half_turned();
        if (const auto corner = page.find(turned, best ? best->corner.y - 1 : format_.size)) {
            best = {page_index, *corner, turns + 2};
            shape = std::move(turned);
        }
    }
    if (!best) return false;
    page.toggle(shape, best->corner);
    packing_.spots[tile] = *best;
    pages_[page_index].room -= weight(tiles_[tile]);
    return true;
}

void Packer::remove(uint32_t tile) {
    const Spot& spot = packing_.spots[tile];
    const Footprint shape = footprint(tiles_[tile], spot.quarter_turns % 2, format_.padding);
    pages_[spot.page].page.toggle(spot.quarter_turns < 2 ? shape : shape.half_turned(), spot.corner);
    pages_[spot.page].room += weight(tiles_[tile]);
}

Task Packer::place_together(Group group, bool& placed) {
    placed = false;
    if (group.weight > static_cast<double>(format_.size) * format_.size) co_return;
    for (uint32_t page = 0; page < pages_.size() || open_page(); ++page) {
        if (group.weight > pages_[page].room) continue;
        const bool was_empty = pages_[page].room == static_cast<double>(format_.size) * format_.size;
        size_t count = 0;
        for (; count < group.tiles.size() && place(group.tiles[count], page); ++count)
            co_await pacer_.step(format_.size / 8);
        placed = count == group.tiles.size();
        if (placed) co_return;
        if (was_empty) {
            pages_.pop_back();
            co_return;
        }
        for (const uint32_t tile : group.tiles.first(count)) remove(tile);
        pages_[page].page.forget_searches();
        pages_[page].room = std::min(pages_[page].room, 0.8 * group.weight);
    }
}

Task Packer::place_apart(Group group, bool& placed) {
    placed = false;
    std::map<std::pair<int, int>, uint32_t> first_pages;  // by size: those before it had no room for the last such tile
    for (const uint32_t tile : group.tiles) {
        for (uint32_t& page = first_pages[{tiles_[tile].size.x, tiles_[tile].size.y}];; ++page) {
            if (page == pages_.size() && !open_page()) co_return;
            if (place(tile, page)) break;
        }
        co_await pacer_.step(format_.size / 8);
    }
    placed = true;
}

Task Packer::run() {
    packing_ = {.spots = std::vector<Spot>(tiles_.size()), .page_size = format_.size};
    for (const Group& group : sorted_groups()) {
        bool placed = false;
        if (format_.most_pages > 1) co_await place_together(group, placed);
        if (!placed) co_await place_apart(group, placed);
        if (!placed) co_return;
    }
    packing_.used.resize(pages_.size(), {0, 0});
    for (size_t tile = 0; tile < tiles_.size(); ++tile) {
        const Spot& spot = packing_.spots[tile];
        glm::ivec2& used = packing_.used[spot.page];
        used = glm::max(used, spot.corner + turned_size(tiles_[tile], spot.quarter_turns));
    }
}

}  // namespace

Tile make_tile(const Chart& chart, double density, int padding, int largest) {
    Tile tile{.chart = &chart};
    for (int axis = 0; axis < 2; ++axis) {
        const double wanted = std::clamp<double>(chart.extent[axis] * density, thinnest_side, largest - 2 * padding);
        const double texels =
            wanted - std::floor(wanted) <= most_snap * wanted ? std::floor(wanted) : std::ceil(wanted);
        tile.scale[axis] = std::min((1 + most_snap) * wanted, texels - 2 * inset) / chart.extent[axis];
        tile.size[axis] = static_cast<int>(texels) + 2 * padding;
    }
    return tile;
}

glm::dmat3x2 to_texels(const Tile& tile, const Spot& spot) {
    glm::dmat2 linear{tile.scale.x, 0, 0, tile.scale.y};
    for (int turn = 0; turn < spot.quarter_turns; ++turn) linear = glm::dmat2{0, 1, -1, 0} * linear;
    const glm::dvec2 center = glm::dvec2{spot.corner} + glm::dvec2{turned_size(tile, spot.quarter_turns)} / 2.0;
    return {linear[0], linear[1], center - linear * tile.chart->extent / 2.0};
}

Task pack(std::span<const Tile> tiles, PageFormat format, Packing& packing) {
    Packer packer{tiles, format, packing};
    co_await packer.run();
}

Task pack_tightly(std::span<const Tile> tiles, PageFormat format, Packing& packing) {
    constexpr double growth = 1.04;
    double area = 0;
    int longest = 0;
    for (const Tile& tile : tiles) {
        area += weight(tile);
        longest = std::max({longest, tile.size.x, tile.size.y});
    }
    for (double side = std::max<double>(longest, growth * std::sqrt(area)); side < format.size;) {
        const int size = std::min(format.size, 4 * static_cast<int>(std::ceil(side / 4)));  // whole compression blocks
        co_await pack(tiles, {size, format.padding}, packing);
        if (!packing.used.empty()) co_return;
        side = growth * size;
    }
    co_await pack(tiles, {format.size, format.padding}, packing);
    if (packing.used.empty()) co_await pack(tiles, format, packing);
}

}  // namespace sconce::unwrapping

// Puts shapes on pages.
#pragma once

#include "unwrap/packing/footprint.hpp"
#include "unwrap/task.hpp"

namespace sconce::unwrapping {

/// A chart at its size in texels, or a plain rectangle.
struct Tile {
    const Chart* chart = nullptr;
    glm::dvec2 scale{1};  ///< from the chart to texels
    glm::ivec2 size{0};   ///< with padding
    uint32_t group = 0;   ///< a group stays on one page if any page can hold it
};

/// Scales `chart` by about `density`, or less if a side with its padding would pass `largest`.
Tile make_tile(const Chart& chart, double density, int padding, int largest);

struct Spot {
    uint32_t page = 0;
    glm::ivec2 corner{0};
    int quarter_turns = 0;  ///< only charts are turned
};

/// From the tile's chart to its page's texels.
glm::dmat3x2 to_texels(const Tile& tile, const Spot& spot);

/// Tiles are placed from the largest down, by one of these measures.
enum class Order { perimeter, area, height };

struct PageFormat {
    int size = 0;
    int padding = 0;
    uint32_t most_pages = 1;
    Order order = Order::perimeter;
};

struct Packing {
    std::vector<Spot> spots;       ///< by tile
    std::vector<glm::ivec2> used;  ///< by page: the box that holds its tiles. Empty if they do not fit
    int page_size = 0;
};

Task pack(std::span<const Tile> tiles, PageFormat format, Packing& packing);
/// Packs onto one page that is about as small as can be. Only if `format`'s size is not enough are there more.
Task pack_tightly(std::span<const Tile> tiles, PageFormat format, Packing& packing);

}  // namespace sconce::unwrapping

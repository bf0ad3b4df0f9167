#include "bake/lightmap/finish/pages.hpp"

#include <glm/common.hpp>

#include <limits>

namespace sconce::baking {
namespace {

constexpr size_t rows_at_once = 8;
/// In links. No filter reads deeper, and what seems a solid may be a sealed room.
constexpr int buried_depth = 3;

bool is_on(const Image& page, glm::ivec2 at) {
    return uint32_t(at.x) < page.size.width && uint32_t(at.y) < page.size.height;
}

/// The mean of the pixels beside `at` that are in the ring before, or else of those at its corners.
glm::vec3 extend(const Image& page, const BasicImage<uint8_t>& rings, glm::ivec2 at) {
    glm::vec4 sum{0};
    for (const int corner : {0, 1}) {
        glm::ivec2 step{1, corner};
        for (int turn = 0; turn < 4; ++turn, step = {-step.y, step.x}) {
            const glm::ivec2 from = at + step;
            if (is_on(page, from) && rings.at(from.x, from.y) < rings.at(at.x, at.y)) {
                sum += glm::vec4{glm::vec3{page.at(from.x, from.y)}, 1};
            }
        }
        if (sum.w > 0) break;
    }
    return glm::vec3{sum} / sum.w;
}

/// One of the two sweeps of a chessboard distance transform (Rosenfeld and Pfaltz 1966).
void sweep_row(BasicImage<uint8_t>& rings, int y, int direction) {
    const int width = int(rings.size.width);
    uint8_t* row = &rings.at(0, y);
    const uint8_t* before = uint32_t(y - direction) < rings.size.height ? &rings.at(0, y - direction) : row;
    int last = std::numeric_limits<uint8_t>::max();
    for (int x = direction > 0 ? 0 : width - 1; x >= 0 && x < width; x += direction) {
        const int above = std::min({before[std::max(x - 1, 0)], before[x], before[std::min(x + 1, width - 1)]});
        last = std::min<int>(row[x], std::min(above, last) + 1);
        row[x] = uint8_t(last);
    }
}

void limit(glm::vec4& pixel, float most) {
    const float luma = luminance(pixel);
    if (luma > most) pixel = {glm::vec3{pixel} * (most / luma), pixel.a};
}

/// The most that a pixel with no light of its own may hold, for the sake of the lit texels that read it.
float ceiling_at(const TexelGraph& graph, std::span<const Resolved> texels, uint32_t layer, glm::ivec2 at, int reach) {
    float ceiling = std::numeric_limits<float>::infinity();
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            const uint32_t other = graph.texel_at(layer, at + glm::ivec2{x, y});
            if (other == TexelGraph::no_texel ||
                (texels[other].flags & (Resolved::buried | Resolved::roomy)) != Resolved::roomy)
                continue;
            // A cubic filter gives the second pixel beyond a texel's edge at most a fiftieth of its weight.
            const float factor = std::max(std::abs(x), std::abs(y)) < 2 ? 4 : 50;
            ceiling = std::min(ceiling, factor * luminance(texels[other].irradiance));
        }
    }
    return ceiling;
}

/// For a wall so thin that a filter reaches the lit texels on its far side.
void dim_beyond_wall(const TexelGraph& graph, Image& page, const Texel& texel, glm::ivec2 step, float dark) {
    constexpr float harmless_ratio = 32;
    for (int ahead = 1; ahead <= 2; ++ahead) {
        for (int aside = -ahead; aside <= ahead; ++aside) {
            const glm::ivec2 at = glm::ivec2{texel.x, texel.y} + ahead * step + aside * glm::ivec2{step.y, step.x};
            if (graph.texel_at(texel.layer, at) == TexelGraph::no_texel) continue;
            glm::vec4& pixel = page.at(at.x, at.y);
            const float harmless = harmless_ratio * dark;
            if (luminance(pixel) > harmless) limit(pixel, std::max(2 * dark, harmless * (harmless / luminance(pixel))));
        }
    }
}

/// A double-sided solid may let in a trace of light, so that the solver has not buried the floor under it.
void bury_dim_neighbours(const TexelGraph& graph, std::span<Resolved> texels, uint32_t from, float dim, int depth) {
    for (const Link link : graph.links()[from]) {
        if (link == no_link) continue;
        Resolved& other = texels[target_of(link)];
        const bool is_inside = (other.flags & Resolved::among_backs) != 0 && luminance(other.irradiance) < dim;
        if (!is_inside && (other.flags & Resolved::buried) == 0) continue;
        other.flags = Resolved::buried;
        if (depth < buried_depth) bury_dim_neighbours(graph, texels, target_of(link), dim, depth + 1);
    }
}

}  // namespace

Task fill_buried(const TexelGraph& graph, std::span<Resolved> texels) {
    for (uint32_t i = 0; i < texels.size(); ++i) {
        if ((texels[i].flags & Resolved::walls) != 0 && (texels[i].flags & Resolved::among_backs) == 0) {
            bury_dim_neighbours(graph, texels, i, luminance(texels[i].irradiance) / 8, 0);
        }
        if (i % 16384 == 0) co_await Pause{};
    }
    constexpr uint8_t known = 255;
    std::vector<uint8_t> sources(texels.size());
    std::ranges::transform(texels, sources.begin(),
                           [](const Resolved& texel) { return (texel.flags & Resolved::buried) != 0 ? 0 : known; });
    std::vector<uint32_t> reached;
    const auto spread_from = [&](size_t from) {
        for (const Link link : graph.links()[from]) {
            const uint32_t to = target_of(link);
            if (link == no_link || sources[to] >= known - 1) continue;
            if (sources[to]++ == 0) reached.push_back(to);
            texels[to].irradiance = glm::mix(texels[to].irradiance, texels[from].irradiance, 1.0f / float(sources[to]));
            texels[to].direction = texels[from].direction;
        }
    };
    for (size_t i = 0; i < texels.size(); ++i) {
        if (sources[i] == known) spread_from(i);
        if (i % 65536 == 0) co_await Pause{};
    }
    for (int depth = 1; depth < buried_depth; ++depth) {
        const std::vector<uint32_t> ring = std::exchange(reached, {});
        for (const uint32_t i : ring) sources[i] = known;
        for (const uint32_t i : ring) spread_from(i);
        co_await Pause{};
    }
}

Task fill_gutters(Image& page, uint32_t padding, const ParallelFor& threads) {
    const int height = int(page.size.height);
    BasicImage<uint8_t> rings{page.size};
    for (int y = 0; y < height; ++y) {
        for (uint32_t x = 0; x < page.size.width; ++x) rings.at(x, y) = page.at(x, y).a == 1 ? 0 : 255;
        sweep_row(rings, y, 1);
        co_await Pause{};
    }
    for (int y = height - 1; y >= 0; --y) {
        sweep_row(rings, y, -1);
        co_await Pause{};
    }
    for (uint32_t ring = 1; ring <= padding; ++ring) {
        co_await for_each(threads, height, 4 * rows_at_once, [&](size_t y) {
            for (uint32_t x = 0; x < page.size.width; ++x) {
                if (rings.at(x, y) == ring) page.at(x, y) = {extend(page, rings, {x, y}), ring == 1 ? 0.5f : 0.25f};
            }
        });
    }
}

Task stop_leaks(const TexelGraph& graph, std::span<const Resolved> texels, std::span<Image> pages, uint32_t padding,
                const ParallelFor& threads) {
    const AtlasTexels& atlas = graph.atlas();
    const uint32_t size = atlas.layers.size;
    const int reach = padding < 2 ? 1 : 2;  // no farther, or a gutter would heed the next chart
    co_await for_each(threads, pages.size() * size, rows_at_once, [&](size_t row) {
        const uint32_t layer = row / size;
        for (glm::ivec2 at{0, row % size}; uint32_t(at.x) < size; ++at.x) {
            glm::vec4& pixel = pages[layer].at(at.x, at.y);
            const uint32_t texel = graph.texel_at(layer, at);
            if (texel == TexelGraph::no_texel ? pixel.a > 0 : (texels[texel].flags & Resolved::buried) != 0) {
                limit(pixel, ceiling_at(graph, texels, layer, at, reach));
            }
        }
    });
    for (size_t i = 0; i < texels.size(); ++i) {
        if (i % 65536 == 0) co_await Pause{};
        if ((texels[i].flags & (Resolved::roomy | Resolved::among_backs)) != Resolved::roomy) continue;
        for (uint32_t slot = 0; slot < 4; ++slot) {
            if (!texels[i].has_wall(slot)) continue;
            dim_beyond_wall(graph, pages[atlas.texels[i].layer], atlas.texels[i], step_of(atlas.frames[i], slot),
                            luminance(texels[i].irradiance));
        }
    }
}

}  // namespace sconce::baking

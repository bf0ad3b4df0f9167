#include "bake/lightmap/texels.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

#include "bake/lightmap/outline.hpp"
#include "bake/lightmap/surfaces.hpp"
#include "gpu_scene/geometry.hpp"

namespace sconce::baking {
namespace {

constexpr int tile_size = 32;
constexpr int block_size = 8;
// As in texel_bulge in texel.wgsl.
constexpr float largest_bulge = 256;
constexpr float bulge_steps = 16383;

struct TriangleRef {
    uint32_t surface;
    uint32_t index;
};

/// A square of a page, which one thread rasterizes.
struct Tile {
    uint32_t page = 0;
    glm::ivec2 corner{0};
    std::vector<TriangleRef> triangles;
};

/// From `first` to `last`, both included.
struct TexelRange {
    glm::ivec2 first;
    glm::ivec2 last;
};

TexelRange range_around(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c, uint32_t page_size) {
    const auto on_page = [&](glm::dvec2 point) { return glm::ivec2{glm::clamp(point, 0.0, page_size - 0.5)}; };
    return {on_page(glm::min(a, glm::min(b, c))), on_page(glm::max(a, glm::max(b, c)))};
}

AtlasLayers layers_for(std::span<const AtlasSurface> surfaces, uint32_t size) {
    AtlasLayers layers{.size = size};
    for (const AtlasSurface& surface : surfaces) {
        if (surface.page() >= layers.back_of_page.size()) layers.back_of_page.resize(surface.page() + 1);
        if (surface.double_sided()) layers.back_of_page[surface.page()] = 0;
    }
    layers.count = layers.back_of_page.size();
    for (std::optional<uint32_t>& back : layers.back_of_page) {
        if (back) back = layers.count++;
    }
    return layers;
}

std::vector<Tile> bin_triangles(std::span<const AtlasSurface> surfaces, const AtlasLayers& layers) {
    const size_t across = (layers.size + tile_size - 1) / tile_size;
    std::vector<Tile> tiles(layers.back_of_page.size() * across * across);
    for (uint32_t s = 0; s < surfaces.size(); ++s) {
        const AtlasSurface& surface = surfaces[s];
        for (uint32_t t = 0; t < surface.triangle_count(); ++t) {
            const uint32_t* v = &surface.primitive().indices[3 * size_t{t}];
            const auto [first, last] =
                range_around(surface.texel(v[0]), surface.texel(v[1]), surface.texel(v[2]), layers.size);
            for (int y = first.y / tile_size; y <= last.y / tile_size; ++y) {
                for (int x = first.x / tile_size; x <= last.x / tile_size; ++x) {
                    Tile& tile = tiles[(surface.page() * across + y) * across + x];
                    tile.page = surface.page();
                    tile.corner = glm::ivec2{x, y} * tile_size;
                    tile.triangles.push_back({s, t});
                }
            }
        }
    }
    std::erase_if(tiles, [](const Tile& tile) { return tile.triangles.empty(); });
    return tiles;
}

glm::i8vec3 to_bytes(glm::vec3 direction) { return direction * 127.0f; }

TexelFrame frame_of(const AtlasTriangle& triangle, const Outline& outline) {
    const auto& [a, b, c] = triangle.positions;
    const auto step = [&](glm::dvec2 texels) {
        if (outline.area() == 0) return texels.x * (b - a) + texels.y * (c - a);
        const glm::dvec3 weights = outline.barycentrics(triangle.texels[0] + texels);
        return weights.y * (b - a) + weights.z * (c - a);
    };
    const glm::dvec3 x = step({1, 0});
    const glm::dvec3 y = step({0, 1});
    return {.along_x = to_bytes(glm::normalize(x)),
            .along_y = to_bytes(glm::normalize(y)),
            .normal = to_bytes(triangle.face_normal),
            .is_mirrored = glm::dot(glm::cross(x, y), glm::dvec3{triangle.face_normal}) < 0,
            .step = float(std::max(glm::length(x), glm::length(y)))};
}

/// A triangle, ready to give texels.
class Face {
public:
    Face(const AtlasTriangle& triangle, bool double_sided)
        : triangle_(triangle),
          outline_(triangle.texels),
          frame_(frame_of(triangle, outline_)),
          double_sided_(double_sided) {
        width_ = float(std::sqrt(triangle.area / (outline_.area() > 0 ? outline_.area() : 1)));
        // A ray's test against a plane is off by a few roundings of the coordinates that count along its normal.
        const auto& [a, b, c] = triangle.positions;
        const glm::vec3 magnitude = glm::max(glm::abs(a), glm::max(glm::abs(b), glm::abs(c)));
        lift_ = 0x1p-19f * glm::dot(magnitude, glm::abs(normal())) + 0x1p-21f * glm::length(magnitude);
        is_flat_ =
            std::ranges::all_of(triangle.normals, [&](glm::vec3 n) { return glm::dot(n, normal()) > 0.999999f; });
    }

    [[nodiscard]] const Outline& outline() const { return outline_; }
    [[nodiscard]] glm::vec3 normal() const { return triangle_.face_normal; }
    [[nodiscard]] bool double_sided() const { return double_sided_; }

    [[nodiscard]] TexelFrame frame(bool back) const {
        if (!back) return frame_;
        return {frame_.along_x, frame_.along_y, -frame_.normal, !frame_.is_mirrored, frame_.step};
    }

    /// `side` is 1 for the front and -1 for the back. The texel's place in the atlas is left to the caller.
    [[nodiscard]] Texel texel_at(glm::dvec3 weights, float side) const {
        const auto& [a, b, c] = triangle_.positions;
        const glm::dvec3 point = a + weights.y * (b - a) + weights.z * (c - a);
        Texel texel{.position = point + glm::dvec3{side * lift_ * normal()},
                    .width = width_,
                    .face_normal = gpu_scene::pack_direction(side * normal())};
        texel.normal = texel.face_normal;
        if (is_flat_) return texel;

        glm::vec3 smooth{0};
        float bulge = 0;
        for (int i = 0; i < 3; ++i) {
            const glm::vec3 n = side * triangle_.normals[i];
            smooth += float(weights[i]) * n;
            // Half way up to the corners' tangent planes, a point is just outside the circle through the corners.
            const float below_plane = std::max(glm::dot(glm::vec3{triangle_.positions[i] - point}, n), 0.0f);
            bulge += float(weights[i]) * below_plane / (2 * std::max(side * glm::dot(n, normal()), 0.5f));
        }
        texel.normal = gpu_scene::pack_direction(smooth);
        const float share = std::clamp(bulge / (width_ * largest_bulge), 0.0f, 1.0f);
        texel.flags = uint16_t(std::lround(std::sqrt(share) * bulge_steps) << 2);
        return texel;
    }

private:
    AtlasTriangle triangle_;
    Outline outline_;
    TexelFrame frame_;
    bool double_sided_;
    bool is_flat_;
    float width_;
    float lift_;
};

/// What the triangles cover of one texel. The one that covers most stands for them all.
struct Cell {
    static constexpr uint32_t no_face = ~0u;

    uint32_t face = no_face;
    Coverage largest;
    double area = 0;
    bool is_folded = false;

    [[nodiscard]] bool is_covered() const { return area > 0.999; }
};

class TileRaster {
public:
    TileRaster(const Tile& tile, std::span<const AtlasSurface> surfaces, uint32_t page_size)
        : corner_(tile.corner), page_size_(page_size) {
        faces_.reserve(tile.triangles.size());
        for (const auto [surface, index] : tile.triangles) {
            const AtlasTriangle triangle = surfaces[surface].triangle(index);
            if (triangle.area > 0) draw(triangle, surfaces[surface].double_sided());
        }
    }

    /// In square blocks, so that the rays of a workgroup start close together.
    void append_texels(AtlasTexels& run, uint32_t layer, bool back) const {
        constexpr int blocks_across = tile_size / block_size;
        for (int i = 0; i < tile_size * tile_size; ++i) {
            const int block = i / (block_size * block_size);
            const glm::ivec2 at = corner_ + glm::ivec2{block % blocks_across, block / blocks_across} * block_size +
                                  glm::ivec2{i % block_size, i / block_size % block_size};
            const Cell& cell = cells_[index_of(at)];
            if (cell.face == Cell::no_face || (back && !faces_[cell.face].double_sided())) continue;
            run.frames.push_back(faces_[cell.face].frame(back));
            Texel& texel = run.texels.emplace_back(faces_[cell.face].texel_at(weights_in(cell, at), back ? -1 : 1));
            texel.x = uint16_t(at.x);
            texel.y = uint16_t(at.y);
            texel.layer = uint16_t(layer);
            if (cell.is_covered() && !cell.is_folded) texel.flags |= Texel::whole;
            if (back) texel.flags |= Texel::back;
        }
    }

private:
    [[nodiscard]] size_t index_of(glm::ivec2 at) const { return (at.y - corner_.y) * tile_size + at.x - corner_.x; }

    void draw(const AtlasTriangle& triangle, bool double_sided) {
        const Outline& outline = faces_.emplace_back(triangle, double_sided).outline();
        const auto& [a, b, c] = triangle.texels;
        const glm::dvec2 middle = outline.centroid();
        const bool is_collapsed = outline.area() == 0;
        const TexelRange range =
            is_collapsed ? range_around(middle, middle, middle, page_size_) : range_around(a, b, c, page_size_);
        const glm::ivec2 first = glm::max(range.first, corner_);
        const glm::ivec2 last = glm::min(range.last, corner_ + (tile_size - 1));
        // Less than this is the rounding of an edge that runs along a texel's.
        const double least_area = 1e-3 * std::min(outline.area() / (1 + glm::length(b - a) + glm::length(c - a)), 1.0);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const Coverage covered = is_collapsed ? Coverage{} : outline.coverage({x, y});
                if (covered.area >= least_area) cover(cells_[index_of({x, y})], covered);
            }
        }
    }

    void cover(Cell& cell, const Coverage& covered) {
        const bool is_first = cell.face == Cell::no_face;
        if (!is_first && glm::dot(faces_[cell.face].normal(), faces_.back().normal()) < 0.99999f) cell.is_folded = true;
        cell.area += covered.area;
        if (!is_first && covered.area <= cell.largest.area) return;
        cell.face = faces_.size() - 1;
        cell.largest = covered;
    }

    [[nodiscard]] glm::dvec3 weights_in(const Cell& cell, glm::ivec2 at) const {
        const Outline& outline = faces_[cell.face].outline();
        if (outline.area() == 0) return glm::dvec3{1.0 / 3};
        // Filters take a texel for the value at its centre, so only a chart's border departs from that.
        if (cell.is_covered()) {
            const glm::dvec2 center = outline.away_from_edges(glm::dvec2{at} + 0.5);
            if (outline.clearance(center) > 0.05) return outline.barycentrics(center);
        }
        return outline.barycentrics(outline.away_from_edges(cell.largest.centroid));
    }

    glm::ivec2 corner_;
    uint32_t page_size_;
    std::vector<Face> faces_;
    std::vector<Cell> cells_{size_t{tile_size} * tile_size};
};

/// Takes `list` out of each run.
template <class T>
std::vector<T> join(std::span<AtlasTexels> runs, std::vector<T> AtlasTexels::* list) {
    size_t count = 0;
    for (const AtlasTexels& run : runs) count += (run.*list).size();
    std::vector<T> joined;
    joined.reserve(count);
    for (AtlasTexels& run : runs) {
        const std::vector<T> part = std::move(run.*list);
        joined.insert(joined.end(), part.begin(), part.end());
    }
    return joined;
}

}  // namespace

AtlasTexels rasterize_atlas(const Scene& scene, const Pose& pose, const std::vector<bool>& lightmapped,
                            glm::dvec3 origin, const ParallelFor& threads) {
    const std::vector<AtlasSurface> surfaces = atlas_surfaces(scene, pose, lightmapped, origin);
    AtlasTexels atlas{.layers = layers_for(surfaces, scene.atlas_size)};
    const std::vector<Tile> tiles = bin_triangles(surfaces, atlas.layers);

    std::vector<AtlasTexels> runs(surfaces.size() + tiles.size());
    threads(runs.size(), [&](size_t i) {
        if (i < surfaces.size()) {
            runs[i].borders = borders_of(surfaces[i]);
            return;
        }
        const Tile& tile = tiles[i - surfaces.size()];
        const TileRaster raster{tile, surfaces, atlas.layers.size};
        raster.append_texels(runs[i], tile.page, false);
        if (const auto back = atlas.layers.back_of_page[tile.page]) raster.append_texels(runs[i], *back, true);
    });
    atlas.texels = join(runs, &AtlasTexels::texels);
    atlas.frames = join(runs, &AtlasTexels::frames);
    atlas.borders = join(runs, &AtlasTexels::borders);
    return atlas;
}

}  // namespace sconce::baking

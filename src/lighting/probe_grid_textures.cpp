#include "lighting/probe_grid_textures.hpp"

#include <glm/gtc/packing.hpp>
#include <glm/matrix.hpp>

namespace sconce::lighting {
namespace {

/// Of cells, and of bricks. With a power of two, all of a brick's rows would compete for one set of a cache.
constexpr uint32_t row_length = 1020;
constexpr uint32_t slabs = 7;

/// ProbeGrid in probe_grid.wgsl.
struct alignas(16) GridRecord {
    glm::mat3x4 to_cells;
    glm::vec3 size;
    uint32_t first_cell;
    float scale;
    float lift;
    uint32_t ends_tier;
};
static_assert(sizeof(GridRecord) == 80 && sizeof(ProbeCell) == 16);

Size rows_for(size_t count) {
    return {uint32_t(std::min<size_t>(count, row_length)), uint32_t((count + row_length - 1) / row_length)};
}

double spacing_of(const ProbeGrid* grid) { return std::cbrt(std::abs(glm::determinant(grid->to_world))); }

GridRecord record_of(const ProbeGrid& grid, glm::dvec3 origin) {
    constexpr double lift_in_cells = 0.04;
    glm::dmat4 to_scene = grid.to_world;
    to_scene[3] -= glm::dvec4{origin, 0};
    const double finest = std::min({glm::length(to_scene[0]), glm::length(to_scene[1]), glm::length(to_scene[2])});
    return {.to_cells = glm::mat3x4{glm::transpose(glm::inverse(to_scene))},
            .size = grid.size,
            .scale = texel_scale(grid),
            .lift = float(lift_in_cells * finest)};
}

/// Finest first.
std::vector<const ProbeGrid*> grids_with_data(std::span<const ProbeGrid> grids) {
    std::vector<const ProbeGrid*> used;
    for (const ProbeGrid& grid : grids) {
        if (!grid.cells.empty()) used.push_back(&grid);
    }
    if (used.empty()) throw Error{"no probe grid has data: bake or capture them first"};
    std::ranges::stable_sort(used, {}, spacing_of);
    return used;
}

class Bricks {
public:
    explicit Bricks(size_t count)
        : size_{2 * rows_for(count).width, 2 * rows_for(count).height, 2 * slabs},
          texels_(size_t{size_.x} * size_.y * size_.z) {}

    [[nodiscard]] uint32_t count() const { return count_; }

    void add(const ProbeGrid& grid, float scale) {
        std::vector<std::array<uint64_t, slabs>> probes;
        probes.reserve(grid.probes.size());
        for (const Harmonics& probe : grid.probes) probes.push_back(probe_texels(probe, scale));
        for (const ProbeCorners& part : grid.parts) {
            for (uint32_t corner = 0; corner < 8; ++corner) {
                const size_t x = 2 * (count_ % row_length) + corner % 2, y = 2 * (count_ / row_length) + corner / 2 % 2;
                for (size_t slab = 0; slab < slabs; ++slab)
                    texels_[x + size_.x * (y + size_.y * (2 * slab + corner / 4))] = probes[part[corner]][slab];
            }
            ++count_;
        }
    }

    [[nodiscard]] gpu::TextureView upload(const Context& context) const {
        return create_volume(context, "the probe grids' light", size_, texels_);
    }

private:
    glm::uvec3 size_;
    std::vector<uint64_t> texels_;
    uint32_t count_ = 0;
};

}  // namespace

float texel_scale(const ProbeGrid& grid) {
    float largest = 1e-30f;
    for (const Harmonics& probe : grid.probes) {
        for (const glm::vec3 factor : probe)
            largest = std::max({largest, std::abs(factor.r), std::abs(factor.g), std::abs(factor.b)});
    }
    return largest / 16384;
}

std::array<uint64_t, slabs> probe_texels(const Harmonics& probe, float scale) {
    std::array<uint64_t, slabs> texels{glm::packHalf4x16({probe[0] / scale, 0})};
    for (uint32_t slab = 1; slab < slabs; ++slab) {
        const int channel = int(slab - 1) / 2;
        const glm::vec3* factors = &probe[slab % 2 == 1 ? 1 : 5];
        texels[slab] = glm::packHalf4x16(
            glm::vec4{factors[0][channel], factors[1][channel], factors[2][channel], factors[3][channel]} / scale);
    }
    return texels;
}

gpu::TextureView create_volume(const Context& context, const char* label, glm::uvec3 size,
                               std::span<const uint64_t> texels) {
    const WGPUTextureDescriptor descriptor{.label = gpu::text(label),
                                           .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst,
                                           .dimension = WGPUTextureDimension_3D,
                                           .size = {size.x, size.y, size.z},
                                           .format = WGPUTextureFormat_RGBA16Float,
                                           .mipLevelCount = 1,
                                           .sampleCount = 1};
    const gpu::Texture volume{wgpuDeviceCreateTexture(context.device(), &descriptor)};
    const WGPUTexelCopyTextureInfo target = gpu::copy_location(volume.get());
    const WGPUTexelCopyBufferLayout layout{.bytesPerRow = uint32_t(size.x * sizeof(uint64_t)), .rowsPerImage = size.y};
    wgpuQueueWriteTexture(context.queue(), &target, texels.data(), texels.size_bytes(), &layout, &descriptor.size);
    return gpu::TextureView{wgpuTextureCreateView(volume, nullptr)};
}

ProbeGridTextures::ProbeGridTextures(const Context& context, std::span<const ProbeGrid> grids, glm::dvec3 origin) {
    constexpr double tier_ratio = 1.25;
    const std::vector<const ProbeGrid*> used = grids_with_data(grids);
    size_t parts = 0;
    for (const ProbeGrid* grid : used) parts += grid->parts.size();

    Bricks bricks{parts};
    std::vector<GridRecord> records;
    std::vector<ProbeCell> cells;
    for (size_t i = 0; i < used.size(); ++i) {
        GridRecord& record = records.emplace_back(record_of(*used[i], origin));
        record.first_cell = uint32_t(cells.size());
        record.ends_tier = i + 1 == used.size() || spacing_of(used[i + 1]) > tier_ratio * spacing_of(used[i]);
        for (const ProbeCell& cell : used[i]->cells) cells.push_back({cell.planes, bricks.count() + cell.first_part});
        bricks.add(*used[i], record.scale);
    }

    const Size rows = rows_for(cells.size());
    cells.resize(rows.area());
    const gpu::Texture texture = gpu::create_texture(
        context, {"the probe grids' cells", rows, WGPUTextureFormat_RGBA32Uint, WGPUTextureUsage_None});
    gpu::write_texture(context, texture.get(), cells);
    cells_ = gpu::create_view(texture.get());
    light_ = bricks.upload(context);
    grids_ = gpu::create_filled_buffer(context, "probe grids", records, WGPUBufferUsage_Storage);
}

}  // namespace sconce::lighting

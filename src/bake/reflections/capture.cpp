#include "bake/reflections/capture.hpp"

#include <glm/gtc/quaternion.hpp>

#include "bake/shaders.hpp"

namespace sconce::baking {
namespace {

constexpr uint32_t side = 304;  // PROBE_MAP_SIDE in lighting/reflections/layout.wgsl
constexpr uint32_t texel_count = side * side;
constexpr uint32_t group_size = 128;
constexpr gpu::Groups all_texels{texel_count / group_size};
static_assert(texel_count % group_size == 0);

constexpr size_t sums_bytes = 64;   // TexelSums in sums.wgsl
constexpr size_t shade_bytes = 48;  // Shade in develop.wgsl
constexpr uint32_t most_edge_paths = 60;
constexpr uint32_t edge_budget = 2 * texel_count;  // paths

/// Params in expose.wgsl.
struct alignas(16) ExposeParams {
    glm::mat3x4 axes;
    glm::vec3 eye;
    uint32_t is_listed;
    uint32_t first;
    uint32_t count;
    uint32_t paths;
};
static_assert(sizeof(ExposeParams) == 80);

/// Params in develop.wgsl.
struct DevelopParams {
    int32_t step;
    float unit;
};

gpu::Buffer create_texels(const Context& context, size_t bytes_each) {
    return gpu::create_buffer(context, "reflection capture", (texel_count + 1) * bytes_each,
                              WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
}

}  // namespace

ReflectionCapture::ReflectionCapture(Context& context, const trace::TracedScene& traced)
    : context_{context},
      traced_{traced},
      expose_{context, "reflection paths", shaders::reflections_expose},
      find_edges_{context, "reflection edges", shaders::reflections_find_edges},
      separate_{context, "reflection denoiser", shaders::reflections_develop, "separate"},
      smooth_{context, "reflection denoiser", shaders::reflections_develop, "smooth_once"},
      join_{context, "reflection denoiser", shaders::reflections_develop, "join"},
      sums_{create_texels(context, sums_bytes)},
      edges_{create_texels(context, sizeof(uint32_t))},
      picture_{create_texels(context, sizeof(glm::vec4))},
      shades_{create_texels(context, shade_bytes), create_texels(context, shade_bytes)} {}

void ReflectionCapture::start(const ReflectionProbe& probe, uint32_t paths) {
    eye_ = probe.position - traced_.origin();
    axes_ = glm::mat3_cast(glm::normalize(probe.rotation));
    round_ = {.texels = texel_count, .paths = paths};
}

std::optional<Image> ReflectionCapture::advance() {
    if (round_.done < round_.texels) {
        expose();
    } else if (!round_.is_listed) {
        round_ = find_edges();
    } else {
        return develop();
    }
    return std::nullopt;
}

float ReflectionCapture::progress() const {
    const float share = float(round_.done) / float(std::max(round_.texels, 1u));
    return round_.is_listed ? 0.75f + 0.2f * share : 0.75f * share;
}

void ReflectionCapture::expose() {
    slicer_.run(context_, [&](WGPUCommandEncoder encoder, uint64_t paths) {
        const auto count = uint32_t(std::min<uint64_t>(paths / round_.paths, round_.texels - round_.done));
        const ExposeParams params{glm::mat3x4{axes_}, eye_, round_.is_listed, round_.done, count, round_.paths};
        expose_.dispatch(encoder, {.params = params,
                                   .bindings = {{"sums", sums_.get()}, {"edges", edges_.get()}},
                                   .more_bindings = traced_.bindings(),
                                   .groups = {(count + group_size - 1) / group_size}});
        round_.done += count;
        return uint64_t{count} * round_.paths;
    });
}

ReflectionCapture::Round ReflectionCapture::find_edges() {
    gpu::write_buffer(context_, edges_, uint32_t{0});
    gpu::submit(context_, [&](WGPUCommandEncoder encoder) {
        find_edges_.dispatch(encoder,
                             {.bindings = {{"sums", sums_.get()}, {"edges", edges_.get()}}, .groups = all_texels});
    });
    const uint32_t count = gpu::read<uint32_t>(context_, edges_.get()).front();
    return {.is_listed = true, .texels = count, .paths = std::min(edge_budget / std::max(count, 1u), most_edge_paths)};
}

Image ReflectionCapture::develop() {
    gpu::submit(context_, [&](WGPUCommandEncoder encoder) {
        const gpu::ComputePass pass{context_, encoder, "reflection denoiser"};
        const auto run = [&](gpu::Kernel& kernel, int32_t step) {
            kernel.dispatch(encoder, {.params = DevelopParams{step, traced_.light_unit()},
                                      .bindings = {{"sums", sums_.get()},
                                                   {"shades", shades_[0].get()},
                                                   {"smoothed", shades_[1].get()},
                                                   {"picture", picture_.get()}},
                                      .groups = all_texels});
            std::swap(shades_[0], shades_[1]);
        };
        run(separate_, 0);
        for (const int32_t step : {1, 2, 4, 8}) run(smooth_, step);
        run(join_, 0);
    });
    Image picture;
    picture.size = {side, side};
    picture.pixels = gpu::read<glm::vec4>(context_, picture_.get());
    picture.pixels.resize(texel_count);
    return picture;
}

}  // namespace sconce::baking

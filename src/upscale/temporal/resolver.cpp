#include "upscale/temporal/resolver.hpp"

#include <glm/common.hpp>

#include "gpu/formats.hpp"
#include "upscale/shaders.hpp"

namespace sconce {
namespace {

using frame::as_vector;

constexpr Size group_quads{16, 8};  // GROUP_SIZE and APRON in tile.wgsl
constexpr uint32_t apron = 2;

struct alignas(16) Source {  // as in bindings.wgsl
    Source(const TextureRef& texture) : x(texture.viewport.x), y(texture.viewport.y), presence(texture ? 1 : 0) {}
    uint32_t x;
    uint32_t y;
    float presence;
};

struct Params {  // as in bindings.wgsl
    gpu::Rect color_viewport;
    gpu::Rect output_viewport;
    Source reactive;
    Source guides_reactive;
    Source opaque;
    Source exposure;
    frame::ClaimGrid grid;
    glm::vec2 jitter;
    glm::vec2 ratio;
    glm::vec2 inverse_ratio;
    glm::vec2 input_texel;
    glm::vec2 output_texel;
    glm::vec2 memory_texel;
    glm::uvec2 tile_size;
    uint32_t tile_row_factor;
    float pre_exposure;
    float sharpness;
    float max_confidence;
    uint32_t view;
    uint32_t parity;
    float one = 1;
};
static_assert(sizeof(Params) == 208);

/// The input pixels that a workgroup can need, wherever the jitter puts them.
glm::uvec2 tile_size(glm::vec2 inverse_ratio) {
    const glm::vec2 first_to_last_quad = 2.0f * (as_vector(group_quads) - 1.0f);
    return glm::uvec2{glm::ceil(first_to_last_quad * inverse_ratio)} + (1 + 2 * apron);
}

}  // namespace

Resolver::History::History(const Context& context, const TemporalUpscalerOptions& options)
    : color(gpu::create_texture(context, {"output", options.output, WGPUTextureFormat_RGBA16Float})),
      memory(gpu::create_texture(context,
                                 {"memory", frame::blocks_covering(options.output), WGPUTextureFormat_RGBA8Unorm})) {
    if (options.accumulate_alpha) {
        alpha = gpu::create_texture(context, {"alpha", options.output, WGPUTextureFormat_R32Float});
    }
}

Resolver::Resolver(Context& context, const TemporalUpscalerOptions& options)
    : resolve_(context, "upscale/resolve", shaders::temporal_resolve),
      previous_(context, options),
      next_(context, options),
      exposures_(gpu::create_buffer(context, "exposures", 2 * sizeof(float), WGPUBufferUsage_Storage)) {}

void Resolver::encode(WGPUCommandEncoder encoder, const ResolveInputs& inputs, const TextureRef& output) {
    const TemporalInputs& host = inputs.host;
    const frame::Reprojection::Frame& guided = inputs.reprojection.frame();
    const TextureRef guides_reactive = host.guides ? host.guides->reactive() : TextureRef{};
    const Size quads = frame::blocks_covering(output.size());
    const glm::vec2 inverse_ratio = as_vector(guided.size) / as_vector(output.size());
    const glm::uvec2 tile = tile_size(inverse_ratio);
    const bool has_history = has_history_ && guided.has_history;
    const Params params{
        .color_viewport = host.color,
        .output_viewport = output,
        .reactive = host.reactive,
        .guides_reactive = guides_reactive,
        .opaque = host.opaque,
        .exposure = inputs.exposure,
        .grid = guided.grid,
        .jitter = as_vector(guided.jitter),
        .ratio = 1.0f / inverse_ratio,
        .inverse_ratio = inverse_ratio,
        .input_texel = 1.0f / as_vector(guided.size),
        .output_texel = 1.0f / as_vector(output.size()),
        .memory_texel = 0.5f / as_vector(quads),
        .tile_size = tile,
        .tile_row_factor = 65536 / tile.x + 1,
        .pre_exposure = host.pre_exposure,
        .sharpness = inputs.settings.sharpness,
        .max_confidence = inputs.settings.history_frames * inverse_ratio.x * inverse_ratio.y,
        .view = static_cast<uint32_t>(inputs.settings.view),
        .parity = parity_,
    };
    const auto or_color = [&](const TextureRef& texture) { return texture ? texture : host.color; };
    resolve_.dispatch(encoder, {.variant = {{"OUTPUT_FORMAT", gpu::format_info(output.format()).name},
                                            {"ACCUMULATE_ALPHA", next_.alpha.get() != nullptr},
                                            {"HAS_HISTORY", has_history},
                                            {"DEBUG_VIEW", inputs.settings.view != UpscalerView::picture}},
                                .params = params,
                                .bindings = {{"color", host.color},
                                             {"reactive", or_color(host.reactive)},
                                             {"guides_reactive", or_color(guides_reactive)},
                                             {"opaque", or_color(host.opaque)},
                                             {"exposure", inputs.exposure},
                                             {"motion", inputs.reprojection.motion()},
                                             {"claims", inputs.reprojection.claims()},
                                             {"history", previous_.color},
                                             {"memory", previous_.memory},
                                             {"alpha_history", previous_.alpha},
                                             {"history_exposures", exposures_.get()},
                                             {"next_history", next_.color},
                                             {"next_memory", next_.memory},
                                             {"next_alpha_history", next_.alpha},
                                             {"output", output}},
                                .groups = gpu::groups_covering(quads, group_quads)});
    std::swap(previous_, next_);
    parity_ ^= 1;
    has_history_ = true;
}

size_t Resolver::memory_bytes() const {
    return 2 * (gpu::memory_bytes(next_.color) + gpu::memory_bytes(next_.memory) + gpu::memory_bytes(next_.alpha));
}

}  // namespace sconce

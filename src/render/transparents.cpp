#include "render/transparents.hpp"

#include "render/shaders.hpp"

namespace sconce::render {
namespace {

constexpr WGPUBlendComponent over{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha};
constexpr WGPUBlendComponent multiply{WGPUBlendOperation_Add, WGPUBlendFactor_Zero, WGPUBlendFactor_Src};
constexpr WGPUBlendState radiance_blend{over, over};
constexpr WGPUBlendState transmittance_blend{multiply, multiply};
constexpr WGPUColorTargetState layer_targets[] = {
    {.format = color_format, .blend = &radiance_blend, .writeMask = WGPUColorWriteMask_All},
    {.format = color_format, .blend = &transmittance_blend, .writeMask = WGPUColorWriteMask_All},
};

/// Params in composite.wgsl.
struct CompositeParams {
    Size size;
    Size layer_size;
};

}  // namespace

Transparents::Transparents(Context& context, const RendererOptions& options)
    : context_(&context),
      min_height_(options.half_size_transparents ? std::optional{options.min_transparent_height} : std::nullopt),
      backdrop_(context, "solid colour", options.max_input, color_format),
      // Of full size, as a wide and low input is not halved.
      radiance_(context, "transparent radiance", options.max_input, color_format),
      transmittance_(context, "transmittance", options.max_input, color_format),
      composite_(context, "composite", shaders::composite) {}

Size Transparents::layer_size(Size input) const {
    if (!min_height_ || input.height <= *min_height_) return input;
    const uint32_t height = std::max((input.height + 1) / 2, *min_height_);
    return {(input.width * height + input.height - 1) / input.height, height};
}

gpu::RasterState Transparents::raster_state() {
    return {.fragment = "blended", .streams = mesh_streams, .targets = layer_targets};
}

void Transparents::draw(WGPUCommandEncoder encoder, Size input,
                        const std::function<void(const gpu::RasterPass&)>& record) {
    const gpu::RasterPass pass{
        *context_, encoder, "transparents", {.colors = {{radiance_.view}, {transmittance_.view, {1, 1, 1, 1}}}}};
    pass.set_viewport({.size = layer_size(input)});
    record(pass);
}

void Transparents::composite(WGPUCommandEncoder encoder, const RenderTargets& targets) {
    const Size size = targets.color.size();
    composite_.dispatch(encoder, {.params = CompositeParams{size, layer_size(size)},
                                  .bindings = {{"solid_color", backdrop_.texture},
                                               {"solid_depth", targets.depth},
                                               {"layer_radiance", radiance_.texture},
                                               {"layer_transmittance", transmittance_.texture},
                                               {"color", targets.color},
                                               {"reactive", targets.reactive}},
                                  .groups = gpu::groups_covering(size, {16, 8})});
}

}  // namespace sconce::render

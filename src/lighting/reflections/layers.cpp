#include "lighting/reflections/layers.hpp"

#include <cmath>

#include "gpu/commands.hpp"
#include "lighting/shaders.hpp"

namespace sconce::lighting {
namespace {

constexpr uint32_t layer_side = 320;  // PROBE_LAYER_SIDE in layout.wgsl
/// For each mip. 0: the lobe is summed over all directions.
constexpr std::array<uint32_t, 5> taps{1, 16, 96, 0, 0};
constexpr auto mips = uint32_t{taps.size()};

/// Params in blur.wgsl.
struct BlurParams {
    float mip;
    uint32_t taps;
};

gpu::Texture create_layers(const Context& context, WGPUTextureFormat format, gpu::TextureUsages usage, uint32_t count) {
    return gpu::create_texture(context, {"reflection probes", {layer_side, layer_side}, format, usage, mips, count});
}

gpu::Texture create_scratch(const Context& context) {
    return create_layers(context, WGPUTextureFormat_RGBA16Float, WGPUTextureUsage_StorageBinding, 1);
}

gpu::TextureView whole_view(WGPUTexture texture, WGPUTextureViewDimension dimension) {
    const WGPUTextureViewDescriptor descriptor{.dimension = dimension,
                                               .mipLevelCount = mips,
                                               .arrayLayerCount = wgpuTextureGetDepthOrArrayLayers(texture),
                                               .aspect = WGPUTextureAspect_All};
    return gpu::TextureView{wgpuTextureCreateView(texture, &descriptor)};
}

/// Puts the mean high in the range of half floats, so that shadows keep their precision, unless the peak would clip.
float scale_for(const Image& picture) {
    double sum = 0;
    float peak = 0;
    for (const glm::vec4& pixel : picture.pixels) {
        const float brightest = std::max({pixel.r, pixel.g, pixel.b, 0.0f});
        sum += brightest;
        peak = std::max(peak, brightest);
    }
    if (!std::isfinite(sum)) throw Error{"a reflection probe's picture has a pixel that is not finite"};
    return std::max({float(sum / double(picture.pixels.size())) / 16, peak / (max_half / 2), 1e-30f});
}

}  // namespace

ReflectionLayers::ReflectionLayers(Context& context, uint32_t count)
    : context_{context},
      compressor_{context},
      spread_{context, "reflection probes", shaders::reflections_spread},
      halve_{context, "reflection probes", shaders::reflections_blur, "halve"},
      sample_lobe_{context, "reflection probes", shaders::reflections_blur, "sample_lobe"},
      sum_lobe_{context, "reflection probes", shaders::reflections_blur, "sum_lobe"},
      plain_{create_scratch(context)},
      filtered_{create_scratch(context)},
      layers_{create_layers(context, compressor_.format(), WGPUTextureUsage_None, count)},
      plain_view_{whole_view(plain_, WGPUTextureViewDimension_2D)},
      view_{whole_view(layers_, WGPUTextureViewDimension_2DArray)} {}

float ReflectionLayers::fill(uint32_t layer, const Image& picture) {
    const float scale = scale_for(picture);
    if (!picture_.get() || TextureRef{picture_.get()}.size() != picture.size) {
        picture_ = gpu::create_texture(
            context_, {"reflection probe", picture.size, WGPUTextureFormat_RGBA32Float, WGPUTextureUsage_None});
    }
    gpu::write_texture(context_, picture_, picture.pixels);
    gpu::submit(context_, [&](WGPUCommandEncoder encoder) {
        filter(encoder, 1 / scale);
        for (uint32_t mip = 0; mip < mips; ++mip)
            compressor_.encode(encoder, {mip == 0 ? plain_ : filtered_, {}, mip}, {layers_, {}, mip, layer});
    });
    return scale;
}

void ReflectionLayers::filter(WGPUCommandEncoder encoder, float gain) {
    const auto groups = [](uint32_t mip) {
        return gpu::groups_covering({layer_side >> mip, layer_side >> mip}, {16, 8});
    };
    const gpu::ComputePass pass{context_, encoder, "reflection probes"};
    spread_.dispatch(encoder,
                     {.params = gain, .bindings = {{"picture", picture_}, {"layer", plain_}}, .groups = groups(0)});
    for (uint32_t mip = 1; mip < mips; ++mip) {
        halve_.dispatch(
            encoder, {.params = BlurParams{},
                      .bindings = {{"source", TextureRef{plain_, {}, mip - 1}}, {"layer", TextureRef{plain_, {}, mip}}},
                      .groups = groups(mip)});
    }
    for (uint32_t mip = 1; mip < mips; ++mip) {
        gpu::Kernel& kernel = taps[mip] > 0 ? sample_lobe_ : sum_lobe_;
        kernel.dispatch(encoder,
                        {.params = BlurParams{float(mip), taps[mip]},
                         .bindings = {{"source", plain_view_.get()}, {"layer", TextureRef{filtered_, {}, mip}}},
                         .groups = groups(mip)});
    }
}

}  // namespace sconce::lighting

#include "render/sources/lightmap.hpp"

#include <sconce/hdr_compressor.hpp>

#include "gpu/commands.hpp"
#include "gpu_scene/mipmaps.hpp"

namespace sconce::render {
namespace {

/// LightmapInfo in lightmap.wgsl.
struct LightmapRecord {
    float scale;
    uint32_t back_layer;
    uint32_t directional_sides;
    uint32_t is_bicubic;
};

gpu::TextureView array_view(WGPUTexture texture) {
    const WGPUTextureViewDescriptor descriptor{.dimension = WGPUTextureViewDimension_2DArray,
                                               .mipLevelCount = 1,
                                               .arrayLayerCount = wgpuTextureGetDepthOrArrayLayers(texture),
                                               .aspect = WGPUTextureAspect_All};
    return gpu::TextureView{wgpuTextureCreateView(texture, &descriptor)};
}

template <class Pixel>
Size common_size(const std::vector<BasicImage<Pixel>>& images, const std::vector<Index>& sides) {
    const Size front = images.at(sides.front()).size, back = images.at(sides.back()).size;
    if (front == back) return front;
    throw Error{"a lightmap's back is " + to_string(back) + ", but must match its front, " + to_string(front)};
}

bool fits(const Context& context, Size size) {
    return std::max(size.width, size.height) <= context.shared().limits.maxTextureDimension2D;
}

/// Directions are read at the irradiance's coordinates.
std::vector<Index> direction_sides(const Lightmap& lightmap) {
    const std::optional<TextureSlot>& direction = lightmap.direction;
    if (!direction || direction->texcoord != lightmap.texture.texcoord) return {};
    if (!lightmap.back_direction_image) return {direction->image};
    return {direction->image, *lightmap.back_direction_image};
}

}  // namespace

LightmapSources::LightmapSources(Context& context, const Scene& scene, std::span<const Lightmap> lightmaps) {
    // One-sided surfaces share the texture of any double-sided ones on their page.
    std::map<Index, Index> backs;
    for (const Lightmap& lightmap : lightmaps) {
        if (lightmap.back_image) backs[lightmap.texture.image] = *lightmap.back_image;
    }
    for (const Lightmap& lightmap : lightmaps) {
        Sides sides{lightmap.texture.image};
        if (backs.contains(sides[0])) sides.push_back(lightmap.back_image.value_or(backs[sides[0]]));
        add(context, scene, lightmap, sides);
    }
}

void LightmapSources::add(Context& context, const Scene& scene, const Lightmap& lightmap, const Sides& uploaded) {
    Layers& irradiance = irradiance_[uploaded];
    if (!irradiance.view) irradiance = upload_irradiance(context, scene, uploaded);
    typical_irradiance_ = std::max(typical_irradiance_, irradiance.mean * lightmap.intensity);
    const Sides directional = direction_sides(lightmap);
    gpu::TextureView& directions = directions_[directional];
    if (!directions && !directional.empty()) directions = upload_directions(context, scene, directional);

    const LightmapRecord record{irradiance.scale, lightmap.back_image.has_value(), uint32_t(directional.size()),
                                scene.baked && scene.baked->lightmap_padding >= 2};
    records_.push_back(gpu::create_filled_buffer(context, "lightmap", record, WGPUBufferUsage_Uniform));
    const Sampler& asked = lightmap.texture.sampler;
    samplers_.push_back(
        gpu_scene::create_sampler(context, {.mipmaps = std::nullopt, .wrap_u = asked.wrap_u, .wrap_v = asked.wrap_v}));
    sources_.push_back({.name = "lightmap",
                        .bindings = {{"lightmap_info", records_.back().get()},
                                     {"lightmap_irradiance", irradiance.view.get()},
                                     {"lightmap_direction", (directions ? directions : irradiance.view).get()},
                                     {"lightmap_sampler", samplers_.back().get()}},
                        .holds_baked_lights = true});
}

LightmapSources::Layers LightmapSources::upload_irradiance(Context& context, const Scene& scene, const Sides& sides) {
    common_size(scene.lightmap_images, sides);
    std::vector<Image> images;
    for (const Index side : sides) {
        Image& image = images.emplace_back(gpu_scene::without_bad_values(scene.lightmap_images[side]));
        while (!fits(context, image.size)) image = gpu_scene::halved(image);
    }
    const float scale = gpu_scene::half_float_scale(images);
    double sum = 0;
    for (const glm::vec4& texel : images[0].pixels) sum += luminance(texel);

    HdrCompressor compressor{context};
    const Size size = images[0].size;
    const gpu::Texture halves =
        gpu::create_texture(context, {"a lightmap", size, WGPUTextureFormat_RGBA16Float, WGPUTextureUsage_None});
    const gpu::Texture texture = gpu::create_texture(
        context, {"a lightmap", size, compressor.format(size), WGPUTextureUsage_None, 1, uint32_t(sides.size())});
    for (uint32_t layer = 0; layer < images.size(); ++layer) {
        // Only in Sconce's own pages does alpha tell which texels are in use.
        for (glm::vec4& texel : images[layer].pixels) texel = {glm::vec3{texel} / scale, scene.baked ? texel.a : 1};
        gpu::write_texture(context, halves, to_halves(images[layer]));
        gpu::submit(context,
                    [&](WGPUCommandEncoder encoder) { compressor.encode(encoder, halves, {texture, {}, 0, layer}); });
    }
    return {array_view(texture), scale, float(sum / double(images[0].pixels.size()))};
}

gpu::TextureView LightmapSources::upload_directions(const Context& context, const Scene& scene, const Sides& sides) {
    common_size(scene.images, sides);
    gpu::Texture texture;
    for (uint32_t layer = 0; layer < sides.size(); ++layer) {
        ByteImage image = scene.images[sides[layer]];
        while (!fits(context, image.size)) image = gpu_scene::halved(image, Encoding::linear);
        if (!texture) {
            texture = gpu::create_texture(context, {"a lightmap's directions", image.size, WGPUTextureFormat_RGBA8Unorm,
                                                    WGPUTextureUsage_None, 1, uint32_t(sides.size())});
        }
        gpu::write_texture(context, {texture, {}, 0, layer}, image.pixels);
    }
    return array_view(texture);
}

}  // namespace sconce::render

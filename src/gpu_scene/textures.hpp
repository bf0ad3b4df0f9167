// A scene's images and samplers on the GPU.
#pragma once

#include <sconce/scene.hpp>

#include <map>

#include "gpu/handle.hpp"

namespace sconce::gpu_scene {

/// With negative and non-finite channels set to 0.
Image without_bad_values(Image image);

/// The power of two to divide `images` by, so that their peak is near the top of a half float's range.
float half_float_scale(std::span<const Image> images);

gpu::Sampler create_sampler(const Context& context, const Sampler& wanted);

/// Radiance or irradiance of any range, in half floats.
struct HdrTexture {
    /// Halves `image` until no side is above `max_side` or the device's limit.
    HdrTexture(const Context& context, const char* label, const Image& image, uint32_t max_side = UINT32_MAX);

    gpu::Texture texture;
    float scale = 1;  ///< a power of two that turns texels back into the image's values
};

/// An image as one kind of material slot reads it.
struct ImageUse {
    Index image;
    Encoding encoding;
    auto operator<=>(const ImageUse&) const = default;
};

struct SampledTexture {
    WGPUTextureView view = nullptr;
    WGPUSampler sampler = nullptr;
    auto operator<=>(const SampledTexture&) const = default;
};

class Textures {
public:
    /// Uploads `uses` with their mips, halving the largest until all fit `budget_bytes`.
    Textures(const Context& context, const Scene& scene, std::vector<ImageUse> uses, size_t budget_bytes,
             std::vector<std::string>& notices);

    SampledTexture material_texture(const TextureSlot& slot, Encoding encoding);
    /// White, for a slot that is not read.
    SampledTexture placeholder() { return {white_, sampler({})}; }

private:
    WGPUSampler sampler(const Sampler& wanted);

    const Context* context_;
    std::map<ImageUse, gpu::TextureView> images_;
    gpu::TextureView white_;
    std::vector<std::pair<Sampler, gpu::Sampler>> samplers_;
};

}  // namespace sconce::gpu_scene

// From a drawn frame to the picture: exposure, upscaling, tone mapping and sharpening.
#pragma once

#include <sconce/exposure.hpp>
#include <sconce/render.hpp>
#include <sconce/spatial_upscaler.hpp>

#include "gpu/kernel.hpp"
#include "render/views.hpp"

namespace sconce::render {

struct PostInputs {
    const RenderTargets& targets;
    bool has_reactive;
    const RenderSettings& settings;
    const NamedView& view;
    float delta_seconds;
    float scene_radius;
};

class Post {
public:
    /// `options.max_input` is not empty.
    Post(Context& context, const RendererOptions& options);

    struct Sampling {
        Jitter jitter;
        float mip_bias;
    };
    /// How to draw a frame of `frame.input`.
    Sampling begin_frame(const RenderFrame& frame);
    void encode(WGPUCommandEncoder encoder, const PostInputs& inputs);
    void reset_history();
    [[nodiscard]] uint32_t settle_frames() const;

    [[nodiscard]] TextureRef picture() const { return picture_.corner(picture_size_); }
    /// These wait for the GPU. See Renderer's.
    [[nodiscard]] Image read_picture() const;
    Image read_radiance();

private:
    TextureRef resolve(WGPUCommandEncoder encoder, const PostInputs& inputs);
    TextureRef show_buffer(WGPUCommandEncoder encoder, const PostInputs& inputs);
    void stretch(WGPUCommandEncoder encoder, const SpatialInputs& inputs, const TextureRef& output);
    void tone_map(WGPUCommandEncoder encoder, const PostInputs& inputs, const TextureRef& output);
    void display(WGPUCommandEncoder encoder, const PostInputs& inputs);
    /// At output size. Made on first use, unless every frame needs it.
    TextureRef large_radiance();

    Context* context_;
    Upscaler upscaler_;
    bool upscale_before_post_;
    Size output_;
    Size max_input_;
    Size picture_size_;

    Exposure exposure_;
    std::optional<TemporalUpscaler> temporal_;
    SpatialUpscaler spatial_;
    Sharpener sharpener_;
    gpu::Kernel buffer_view_, stretch_, tone_map_;

    gpu::Texture resolved_;  ///< the temporal upscaler's output
    gpu::Texture large_radiance_;
    gpu::Texture small_picture_;  ///< before a stretch
    gpu::Texture unsharpened_;
    gpu::Texture picture_;

    TextureRef radiance_;  ///< what the last frame tone-mapped
    float radiance_scale_ = 1;
};

}  // namespace sconce::render

#include "playback.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "gpu/commands.hpp"
#include "gpu/resources.hpp"

namespace sconce::cli {
namespace {

gpu::Texture input_texture(const Context& context, const char* label, Size size, WGPUTextureFormat format) {
    return gpu::create_texture(context, {label, size, format, WGPUTextureUsage_None});
}

template <typename Pack>
void write_packed(const Context& context, const TextureRef& texture, const Image& image, const Pack& pack) {
    std::vector<decltype(pack(image.pixels[0]))> texels(image.pixels.size());
    std::ranges::transform(image.pixels, texels.begin(), pack);
    gpu::write_texture(context, texture, texels);
}

/// Points `texture` at a copy of itself, and returns that copy.
gpu::Texture take_copy(const Context& context, TextureRef& texture) {
    gpu::Texture copy = input_texture(context, "a recorded frame", texture.size(), texture.format());
    gpu::submit(context, [&](WGPUCommandEncoder encoder) {
        const WGPUTexelCopyTextureInfo from = gpu::copy_location(texture), to = gpu::copy_location(copy);
        const WGPUExtent3D extent{texture.size().width, texture.size().height, 1};
        wgpuCommandEncoderCopyTextureToTexture(encoder, &from, &to, &extent);
    });
    texture = copy;
    return copy;
}

}  // namespace

FrameTextures::FrameTextures(Context& context, Size size)
    : context_{&context},
      color_{input_texture(context, "the input", size, WGPUTextureFormat_RGBA16Float)},
      depth_{input_texture(context, "depth", size, WGPUTextureFormat_R32Float)},
      motion_{input_texture(context, "motion", size, WGPUTextureFormat_RG16Float)},
      reactive_{input_texture(context, "reactive", size, WGPUTextureFormat_R8Unorm)} {}

FrameTextures::FrameTextures(Context& context, const TemporalInputs& frame) : context_{&context}, inputs_{frame} {
    color_ = take_copy(context, inputs_.color);
    depth_ = take_copy(context, inputs_.geometry.depth);
    motion_ = take_copy(context, inputs_.geometry.motion);
    reactive_ = take_copy(context, inputs_.reactive);
}

void FrameTextures::upload(const SequenceFrame& frame) {
    gpu::write_texture(*context_, color_, to_halves(frame.color));
    write_packed(*context_, depth_, frame.depth, [](glm::vec4 depth) { return depth.r; });
    write_packed(*context_, motion_, frame.motion,
                 [](glm::vec4 uv) { return std::array{to_half(uv.x), to_half(uv.y)}; });
    if (frame.reactive) {
        write_packed(*context_, reactive_, *frame.reactive,
                     [](glm::vec4 mask) { return uint8_t(mask.r > 0 ? std::rint(std::min(mask.r, 1.0f) * 255) : 0); });
    }
    inputs_ = {
        .color = color_,
        .geometry = {depth_, motion_, {glm::value_ptr(frame.view), glm::value_ptr(frame.projection)}},
        .reactive = frame.reactive ? TextureRef{reactive_.get()} : TextureRef{},
        .pre_exposure = frame.gain,
        .delta_seconds = frame.delta_seconds,
        .jitter = Jitter{frame.jitter.x, frame.jitter.y},
    };
}

void FrameTextures::upscale(WGPUCommandEncoder encoder, TemporalUpscaler& upscaler, const TextureRef& output) const {
    upscaler.begin_frame(color().size());
    upscaler.encode(encoder, inputs_, output);
}

SequenceUpscaler::SequenceUpscaler(Context& context, Size input, Size output, const TemporalSettings& settings)
    : context_{context},
      frame_{context, input},
      upscaler_{context, {.output = output, .max_input = input}},
      output_{gpu::create_texture(context, {"the output", output, WGPUTextureFormat_RGBA16Float})} {
    upscaler_.settings() = settings;
}

void SequenceUpscaler::add(const SequenceFrame& frame) {
    frame_.upload(frame);
    gpu::submit(context_, [&](WGPUCommandEncoder encoder) { frame_.upscale(encoder, upscaler_, output_); });
}

}  // namespace sconce::cli

#include "render/post.hpp"

#include <sconce/image.hpp>

#include <glm/gtc/type_ptr.hpp>

#include "gpu/commands.hpp"
#include "gpu/formats.hpp"
#include "render/read_image.hpp"
#include "render/shaders.hpp"

namespace sconce::render {
namespace {

constexpr Size workgroup{16, 8};
constexpr WGPUTextureFormat radiance_format = WGPUTextureFormat_RGBA16Float;
constexpr WGPUTextureFormat display_format = WGPUTextureFormat_RGBA8Unorm;

/// Params in tone_map.wgsl.
struct ToneMapParams {
    Size size;
    float scale;
    uint32_t adapt;
    ToneMapping curve;
};

/// Params in buffer_view.wgsl.
struct BufferViewParams {
    glm::vec4 depth_to_distance;
    Size input_size;
    Size size;
    BufferView buffer;
};

}  // namespace

Post::Post(Context& context, const RendererOptions& options)
    : context_(&context),
      upscaler_(options.upscaler),
      upscale_before_post_(options.upscale_before_post),
      output_(options.upscaler == Upscaler::none ? options.max_input : options.output),
      max_input_(options.max_input),
      picture_size_(output_),
      exposure_(context),
      spatial_(context),
      sharpener_(context),
      buffer_view_(context, "buffer view", shaders::buffer_view),
      stretch_(context, "stretch", shaders::stretch),
      tone_map_(context, "tone map", shaders::tone_map),
      unsharpened_(gpu::create_texture(context, {"the picture", output_, display_format})),
      picture_(gpu::create_texture(context, {"the picture", output_, display_format})) {
    if (upscaler_ == Upscaler::none) return;
    const Size resolved = upscaler_ == Upscaler::temporal ? output_ : max_input_;
    temporal_.emplace(context, TemporalUpscalerOptions{.output = resolved, .max_input = max_input_});
    resolved_ = gpu::create_texture(context, {"resolved radiance", resolved, radiance_format});
    if (resolved == output_) return;
    if (upscale_before_post_) {
        large_radiance();
    } else {
        small_picture_ = gpu::create_texture(context, {"the picture", resolved, display_format});
    }
}

TextureRef Post::large_radiance() {
    if (!large_radiance_) large_radiance_ = gpu::create_texture(*context_, {"radiance", output_, radiance_format});
    return large_radiance_.corner(picture_size_);
}

Post::Sampling Post::begin_frame(const RenderFrame& frame) {
    if (!temporal_) {
        picture_size_ = frame.input;
        return {frame.jitter, frame.mip_bias};
    }
    const Jitter jitter = temporal_->begin_frame(frame.input);
    return {jitter, temporal_->mip_bias()};
}

void Post::reset_history() {
    exposure_.reset();
    if (temporal_) temporal_->reset_history();
}

uint32_t Post::settle_frames() const {
    if (!temporal_) return 1;
    constexpr double samples_per_pixel = 8;
    constexpr uint32_t min_frames = 16;
    const double area_ratio = double(TextureRef{resolved_}.size().area()) / double(max_input_.area());
    return std::max(uint32_t(std::ceil(samples_per_pixel * area_ratio)), min_frames);
}

void Post::encode(WGPUCommandEncoder encoder, const PostInputs& inputs) {
    const RenderTargets& targets = inputs.targets;
    exposure_.encode(encoder, {targets.color, targets.pre_exposure, inputs.delta_seconds});
    radiance_ = inputs.view.buffer == BufferView::none ? resolve(encoder, inputs) : show_buffer(encoder, inputs);
    radiance_scale_ = inputs.view.is_radiance() ? 1 / targets.pre_exposure : 1;
    if (upscale_before_post_ && radiance_.size() != picture_size_) {
        stretch(encoder, {.color = radiance_, .sharpness = 0}, large_radiance());
        radiance_ = large_radiance();
    }
    display(encoder, inputs);
}

TextureRef Post::resolve(WGPUCommandEncoder encoder, const PostInputs& inputs) {
    const RenderTargets& targets = inputs.targets;
    if (!temporal_) return targets.color;
    temporal_->settings().history_frames = inputs.settings.history_frames;
    temporal_->settings().view = inputs.view.upscaler;
    temporal_->encode(encoder,
                      {.color = targets.color,
                       .geometry = {.depth = targets.depth, .motion = targets.motion, .camera = targets.camera},
                       .reactive = inputs.has_reactive ? targets.reactive : TextureRef{},
                       .exposure = exposure_.texture(),
                       .pre_exposure = targets.pre_exposure,
                       .delta_seconds = inputs.delta_seconds},
                      resolved_);
    return resolved_;
}

TextureRef Post::show_buffer(WGPUCommandEncoder encoder, const PostInputs& inputs) {
    const RenderTargets& targets = inputs.targets;
    const glm::dmat4 unproject = glm::inverse(glm::make_mat4(targets.camera.projection.values.data()));
    const glm::vec4 depth_to_distance{-unproject[2].z / inputs.scene_radius, -unproject[3].z / inputs.scene_radius,
                                      unproject[2].w, unproject[3].w};
    const TextureRef values = large_radiance();
    buffer_view_.dispatch(encoder, {.params = BufferViewParams{depth_to_distance, targets.color.size(), picture_size_,
                                                               inputs.view.buffer},
                                    .bindings = {{"depth", targets.depth},
                                                 {"normal", targets.normal},
                                                 {"material", targets.material},
                                                 {"motion", targets.motion},
                                                 {"reactive", targets.reactive},
                                                 {"values", values}},
                                    .groups = gpu::groups_covering(picture_size_, workgroup)});
    return values;
}

void Post::display(WGPUCommandEncoder encoder, const PostInputs& inputs) {
    const float sharpness = inputs.view.is_radiance() ? inputs.settings.sharpness : 0;
    const bool stretches = radiance_.size() != picture_size_;
    // The spatial upscaler sharpens in the same pass.
    const bool sharpens = sharpness > 0 && !(stretches && upscaler_ == Upscaler::spatial);
    const TextureRef full_size = sharpens ? unsharpened_.corner(picture_size_) : picture();

    tone_map(encoder, inputs, stretches ? small_picture_ : full_size);
    if (stretches) stretch(encoder, {small_picture_, ColorEncoding::display, sharpness}, full_size);
    if (sharpens) sharpener_.encode(encoder, {full_size, ColorEncoding::display, sharpness}, picture());
}

void Post::stretch(WGPUCommandEncoder encoder, const SpatialInputs& inputs, const TextureRef& output) {
    if (upscaler_ == Upscaler::spatial) return spatial_.encode(encoder, inputs, output);
    stretch_.dispatch(encoder, {.variant = {{"FORMAT", gpu::format_info(output.format()).name}},
                                .bindings = {{"source", inputs.color}, {"stretched", output}},
                                .groups = gpu::groups_covering(output.size(), workgroup)});
}

void Post::tone_map(WGPUCommandEncoder encoder, const PostInputs& inputs, const TextureRef& output) {
    const RenderSettings& settings = inputs.settings;
    // The neutral curve subtracts from every colour, so the eye opens further to keep middle grey where others put it.
    const float adapted = settings.tone_mapping == ToneMapping::neutral ? 1.4f : 1;
    const float scale = radiance_scale_ * settings.exposure.value_or(adapted);
    const ToneMapParams params = inputs.view.is_radiance()
                                     ? ToneMapParams{output.size(), scale, !settings.exposure, settings.tone_mapping}
                                     : ToneMapParams{output.size(), 1, false, ToneMapping::none};
    tone_map_.dispatch(encoder,
                       {.params = params,
                        .bindings = {{"radiance", radiance_}, {"exposure", exposure_.texture()}, {"display", output}},
                        .groups = gpu::groups_covering(output.size(), workgroup)});
}

Image Post::read_picture() const {
    ByteImage codes;
    codes.size = picture().size();
    codes.pixels = gpu::read<glm::u8vec4>(*context_, picture());
    return to_image(codes, Encoding::srgb);
}

Image Post::read_radiance() {
    TextureRef source = radiance_;
    if (source.size() != picture_size_) {
        source = large_radiance();
        gpu::submit(*context_, [&](WGPUCommandEncoder encoder) {
            stretch(encoder, {.color = radiance_, .sharpness = 0}, source);
        });
    }
    Image image = read_image(*context_, source);
    for (glm::vec4& pixel : image.pixels) pixel = {glm::vec3{pixel} * radiance_scale_, 1};
    return image;
}

}  // namespace sconce::render

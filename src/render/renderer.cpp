#include <sconce/render.hpp>

#include <bit>

#include "gpu/checks.hpp"
#include "gpu/commands.hpp"
#include "render/post.hpp"
#include "render/pre_exposure.hpp"
#include "render/read_image.hpp"
#include "render/scene_passes.hpp"

namespace sconce {
namespace {

using namespace render;

bool fits(Size inner, Size outer) { return inner.width <= outer.width && inner.height <= outer.height; }

RendererOptions checked(RendererOptions options) {
    if (options.output.empty()) throw Error{"output is " + to_string(options.output) + ", but must have pixels"};
    if (options.max_input.empty()) options.max_input = options.output;
    if (options.upscaler != Upscaler::none && !fits(options.max_input, options.output)) {
        throw Error{"max_input is " + to_string(options.max_input) + ", but must fit output, " +
                    to_string(options.output)};
    }
    const uint32_t atlas = options.shadow_atlas_size;
    if (atlas != 0 && (!std::has_single_bit(atlas) || atlas < 128 || atlas > 4096)) {
        throw Error{"shadow_atlas_size is " + std::to_string(atlas) + ", but must be a power of two from 128 to 4096"};
    }
    render::check(options.cascade);
    return options;
}

RenderFrame checked(RenderFrame frame, Size max_input) {
    if (frame.input.empty()) frame.input = max_input;
    if (!fits(frame.input, max_input)) {
        throw Error{"input is " + to_string(frame.input) + ", but must fit max_input, " + to_string(max_input)};
    }
    if (!std::isfinite(frame.time_seconds)) throw Error{"time_seconds must be finite"};
    gpu::check_range("delta_seconds", frame.delta_seconds, 0, 1e9f);
    gpu::check_range("jitter.x", frame.jitter.x, -0.5f, 0.5f);
    gpu::check_range("jitter.y", frame.jitter.y, -0.5f, 0.5f);
    gpu::check_range("mip_bias", frame.mip_bias, -16, 15);
    gpu::check_range("pre_exposure", frame.pre_exposure.value_or(1), 1e-25f, 1e25f);
    return frame;
}

void check(const RenderSettings& settings) {
    gpu::check_range("exposure", settings.exposure.value_or(1), 0, 1e25f);
    gpu::check_range("sharpness", settings.sharpness, 0, 1);
    gpu::check_range("history_frames", settings.history_frames, 1, 256);
}

NamedView checked_view(const RenderSettings& settings, Upscaler upscaler, std::span<const IndirectSource> added) {
    check(settings);
    const NamedView view = view_named(settings.view, added);
    if (view.upscaler != UpscalerView::picture && upscaler == Upscaler::none) {
        throw Error{"the view \"" + settings.view + "\" needs an upscaler"};
    }
    return view;
}

/// A guess from the sources alone, good to a few stops.
float typical_radiance(const gpu_scene::GpuScene& scene, const SceneSources& sources, const Surroundings& surroundings,
                       const SceneScale& scale) {
    constexpr float emitter_over_typical = 256;
    float radiance = std::max(surroundings.mean_radiance, sources.lightmaps.typical_irradiance() / 4);
    for (const auto* lights : {&surroundings.suns, &scene.lights()}) {
        for (const gpu_scene::LightRecord& light : *lights) {
            const float distance = light.is_directional() ? 1 : scale.content.radius() / 4;
            radiance = std::max(radiance, luminance(light.intensity) / (4 * distance * distance));
        }
    }
    for (const gpu_scene::GpuMaterial& material : scene.materials()) {
        radiance = std::max(radiance, luminance(material.record.emissive) / emitter_over_typical);
    }
    return radiance;
}

}  // namespace

struct Renderer::State {
    State(Context& context, const Scene& source, const RendererOptions& options)
        : context(context),
          upscaler(options.upscaler),
          max_input(options.max_input),
          surroundings(context, {source, options.environment, options.sun,
                                 gpu_scene::posed_lights(source, rest_pose(source), {})}),
          post(context, options),
          scene(context, source, options.texture_budget_bytes, notices),
          scale(scene),
          sources(context, source, scene),
          passes(context, scene, sources, surroundings, scale, options, notices),
          pre_exposure(context, typical_radiance(scene, sources, surroundings, scale)) {}

    void encode(WGPUCommandEncoder encoder, const RenderFrame& frame);
    void reset_history() {
        previous_view_projection.reset();
        post.reset_history();
    }
    void require_frame() const {
        if (!shown) throw Error{"nothing can be read before the first frame"};
    }

    Context& context;
    Upscaler upscaler;
    Size max_input;
    RenderSettings settings;
    std::vector<std::string> notices;

    Surroundings surroundings;  ///< first, so that the GPU filters it while the scene is prepared
    Post post;
    gpu_scene::GpuScene scene;
    SceneScale scale;
    SceneSources sources;
    ScenePasses passes;
    PreExposure pre_exposure;

    std::optional<glm::mat4> previous_view_projection;  ///< none: the next frame follows a cut
    std::optional<NamedView> shown;
};

void Renderer::State::encode(WGPUCommandEncoder encoder, const RenderFrame& frame) {
    const NamedView wanted = checked_view(settings, upscaler, passes.cascade().added_sources());
    const View view{frame.camera, scene.origin()};
    // History of one term of the light is no use to another.
    if (shown &&
        (shown->weights != wanted.weights || shown->buffer != wanted.buffer || shown->source != wanted.source)) {
        post.reset_history();
    }
    shown = wanted;

    pre_exposure.update();
    const std::optional<float> fixed_pre_exposure = wanted.shades_values() ? 1 : frame.pre_exposure;
    const auto [jitter, mip_bias] = post.begin_frame(frame);

    scene.encode(encoder, frame.time_seconds, !previous_view_projection);
    passes.prepare({view, previous_view_projection.value_or(view.view_projection), frame.input, jitter, mip_bias,
                    fixed_pre_exposure.value_or(pre_exposure.value()), settings.features, wanted.weights,
                    wanted.source});
    passes.encode_prepass(encoder);
    passes.encode_shadows(encoder);
    passes.encode_forward(encoder);
    passes.encode_transparents(encoder);
    if (!fixed_pre_exposure) pre_exposure.measure(encoder, passes.targets().color);
    post.encode(encoder, {passes.targets(), passes.has_transparents(), settings, wanted, frame.delta_seconds,
                          scale.content.radius()});
    previous_view_projection = view.view_projection;
}

Image tone_mapped(Context& context, const Image& radiance, const RenderSettings& settings) {
    Post post{context, checked(RendererOptions{.output = radiance.size, .upscaler = Upscaler::none})};
    check(settings);
    const gpu_scene::HdrTexture color{context, "the picture", radiance};
    const RenderTargets targets{.color = color.texture, .pre_exposure = 1 / color.scale};
    gpu::submit(context,
                [&](WGPUCommandEncoder encoder) { post.encode(encoder, {targets, false, settings, {}, 0, 1}); });
    return post.read_picture();
}

Renderer::Renderer(Context& context, const Scene& scene, const RendererOptions& options)
    : state_(std::make_unique<State>(context, scene, checked(options))) {}

Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;

void Renderer::encode(WGPUCommandEncoder encoder, const RenderFrame& frame) {
    state_->encode(encoder, checked(frame, state_->max_input));
}

void Renderer::draw(const RenderFrame& frame) {
    // A frame that follows a cut has no history to lose, so it is drawn again until it fits half floats.
    constexpr int max_attempts = 8;
    const bool follows_cut = !state_->previous_view_projection;
    for (int attempt = 1;; ++attempt) {
        gpu::submit(state_->context, [&](WGPUCommandEncoder encoder) { encode(encoder, frame); });
        const bool was_early = state_->pre_exposure.update();
        gpu::wait(state_->context);
        const bool was_out_of_range = state_->pre_exposure.update() || was_early;
        if (!was_out_of_range || !follows_cut || attempt == max_attempts) return;
        reset_history();
    }
}

void Renderer::reset_history() { state_->reset_history(); }

uint32_t Renderer::settle_frames() const { return state_->post.settle_frames(); }

RenderSettings& Renderer::settings() { return state_->settings; }

void Renderer::bind(const SourceBinding& binding) { state_->passes.cascade().bind(binding); }

void Renderer::update_reflection_probe(size_t index, const ReflectionProbe& probe) {
    if (!state_->sources.reflection_probes) throw Error{"the scene has no reflection probes to update"};
    state_->sources.reflection_probes->update(index, probe);
}

std::array<double, 3> Renderer::origin() const {
    const glm::dvec3 origin = state_->scene.origin();
    return {origin.x, origin.y, origin.z};
}

const std::vector<std::string>& Renderer::notices() const { return state_->notices; }

TextureRef Renderer::picture() const { return state_->post.picture(); }

const RenderTargets& Renderer::targets() const { return state_->passes.targets(); }

Image Renderer::read_picture() {
    state_->require_frame();
    return state_->post.read_picture();
}

Image Renderer::read_radiance() {
    state_->require_frame();
    return state_->post.read_radiance();
}

Image Renderer::read(RenderBuffer buffer) {
    state_->require_frame();
    const TextureRef textures[] = {targets().color, targets().depth, targets().motion, targets().reactive};
    return read_image(state_->context, textures[static_cast<size_t>(buffer)]);
}

}  // namespace sconce

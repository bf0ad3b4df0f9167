#include <cmath>
#include <sconce/exposure.hpp>
#include <sconce/temporal_upscaler.hpp>

#include "frame/guides/reprojection.hpp"
#include "gpu/checks.hpp"
#include "upscale/temporal/resolver.hpp"

namespace sconce {
namespace {

float radical_inverse(uint32_t index, uint32_t base) {
    double result = 0;
    for (double place = 1.0 / base; index > 0; index /= base, place /= base) result += place * (index % base);
    return static_cast<float>(result);
}

/// Eight samples for each output pixel.
uint32_t jitter_phases(Size input, Size output) {
    return static_cast<uint32_t>(
        std::lround(8.0 * static_cast<double>(output.area()) / static_cast<double>(input.area())));
}

TemporalUpscalerOptions completed(TemporalUpscalerOptions options) {
    if (options.output.empty()) throw Error{"output is " + to_string(options.output) + ", but needs a size"};
    if (options.max_input.empty()) options.max_input = options.output;
    if (options.max_input.width > options.output.width || options.max_input.height > options.output.height) {
        throw Error{"max_input is " + to_string(options.max_input) + ", but must fit the output, " +
                    to_string(options.output)};
    }
    return options;
}

void check_settings(const TemporalSettings& settings) {
    gpu::check_range("sharpness", settings.sharpness, 0, 1);
    gpu::check_range("history_frames", settings.history_frames, 1, 256);
    if (settings.view < UpscalerView::picture || settings.view > UpscalerView::exposure) {
        throw Error{"view is not an UpscalerView"};
    }
}

void check_inputs(const TemporalInputs& inputs, Size size, const TextureRef& output) {
    const auto check = [&](const char* name, const TextureRef& texture, Size expected) {
        gpu::check_input(name, texture, expected);
        gpu::check_distinct(name, texture, output);
    };
    check("color", inputs.color, size);
    if (inputs.reactive) check("reactive", inputs.reactive, size);
    if (inputs.opaque) check("opaque", inputs.opaque, size);
    if (inputs.exposure) check("exposure", inputs.exposure, {});
    gpu::check_range("pre_exposure", inputs.pre_exposure, 1e-15f, 1e15f);
    gpu::check_range("delta_seconds", inputs.delta_seconds, 0, INFINITY);
    if (!inputs.guides) gpu::check_input("depth", inputs.geometry.depth, size);
}

void check_guides(const frame::Reprojection::Frame& guided, Size size, Jitter jitter) {
    if (guided.size != size || frame::as_vector(guided.jitter) != frame::as_vector(jitter)) {
        throw Error{"guides must be encoded first, with this frame's size and jitter"};
    }
}

}  // namespace

Size input_size(Size output, Quality quality) {
    constexpr std::array ratios{1.0, 1.5, 1.7, 2.0, 3.0};
    if (static_cast<size_t>(quality) >= ratios.size()) throw Error{"quality is not a Quality"};
    const auto scaled = [&](uint32_t pixels) {
        return static_cast<uint32_t>(std::max(std::lround(pixels / ratios[static_cast<size_t>(quality)]), 1L));
    };
    return {scaled(output.width), scaled(output.height)};
}

struct TemporalUpscaler::State {
    State(Context& context, const TemporalUpscalerOptions& options)
        : context(context),
          options(options),
          resolver(context, options),
          reprojection(context, options.max_input),
          exposure(context) {}

    Context& context;
    TemporalUpscalerOptions options;
    TemporalSettings settings;
    Resolver resolver;
    frame::Reprojection reprojection;
    Exposure exposure;
    Size input;
    Jitter jitter;
    uint32_t phase = 0;  // in the Halton sequence, from 1
    bool is_frame_open = false;
};

TemporalUpscaler::TemporalUpscaler(Context& context, const TemporalUpscalerOptions& options)
    : state_(std::make_unique<State>(context, completed(options))) {}
TemporalUpscaler::~TemporalUpscaler() = default;
TemporalUpscaler::TemporalUpscaler(TemporalUpscaler&&) noexcept = default;
TemporalUpscaler& TemporalUpscaler::operator=(TemporalUpscaler&&) noexcept = default;

Jitter TemporalUpscaler::begin_frame(Size input) {
    frame::check_input_size(input, state_->options.max_input);
    state_->input = input;
    state_->phase = state_->phase < jitter_phases(input, state_->options.output) ? state_->phase + 1 : 1;
    state_->jitter = {radical_inverse(state_->phase, 2) - 0.5f, radical_inverse(state_->phase, 3) - 0.5f};
    state_->is_frame_open = true;
    return state_->jitter;
}

float TemporalUpscaler::mip_bias() const {
    const Size input = state_->input.empty() ? state_->options.max_input : state_->input;
    return std::log2(static_cast<float>(input.width) / static_cast<float>(state_->options.output.width)) - 1;
}

void TemporalUpscaler::encode(WGPUCommandEncoder encoder, const TemporalInputs& inputs, const TextureRef& output) {
    State& state = *state_;
    if (!state.is_frame_open) throw Error{"encode needs a begin_frame before it, in every frame"};
    gpu::check_output("output", output, {WGPUTextureFormat_RGBA16Float, WGPUTextureFormat_RGBA32Float},
                      state.options.output);
    check_inputs(inputs, state.input, output);
    check_settings(state.settings);

    const gpu::ComputePass pass{state.context, encoder, "upscale/temporal"};
    const Jitter jitter = inputs.jitter.value_or(state.jitter);
    if (inputs.guides) {
        check_guides(inputs.guides->reprojection().frame(), state.input, jitter);
        state.reprojection.reset_history();  // its camera is now out of date
    } else {
        state.reprojection.encode(encoder, inputs.geometry, jitter);
    }
    if (!inputs.exposure) state.exposure.encode(encoder, {inputs.color, inputs.pre_exposure, inputs.delta_seconds});
    state.resolver.encode(encoder,
                          {.host = inputs,
                           .reprojection = inputs.guides ? inputs.guides->reprojection() : state.reprojection,
                           .exposure = inputs.exposure ? inputs.exposure : state.exposure.texture(),
                           .settings = state.settings},
                          output);
    state.is_frame_open = false;
}

void TemporalUpscaler::reset_history() {
    state_->resolver.reset_history();
    state_->reprojection.reset_history();
    state_->exposure.reset();
}

TemporalSettings& TemporalUpscaler::settings() { return state_->settings; }

size_t TemporalUpscaler::memory_bytes() const {
    return state_->resolver.memory_bytes() + state_->reprojection.memory_bytes();
}

}  // namespace sconce

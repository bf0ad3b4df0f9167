#include "capi/bridge.hpp"

using namespace sconce;
using namespace sconce::capi;

struct SconceTemporalUpscaler : TemporalUpscaler {
    using TemporalUpscaler::TemporalUpscaler;
};

static TemporalInputs from_c(const SconceTemporalInputs& inputs) {
    return {.color = from_c(inputs.color),
            .geometry = from_c(inputs.geometry),
            .guides = inputs.guides,
            .reactive = from_c(inputs.reactive),
            .opaque = from_c(inputs.opaque),
            .exposure = from_c(inputs.exposure),
            .pre_exposure = inputs.pre_exposure,
            .delta_seconds = inputs.delta_seconds,
            .jitter = inputs.jitter ? std::optional{from_c(*inputs.jitter)} : std::nullopt};
}

SconceStatus sconce_input_size(SconceSize output, SconceQuality quality, SconceSize* input) {
    return guarded([&] {
        required(input, "input") =
            to_c(input_size(from_c(output), enumerator(quality, Quality::ultra_performance, "quality")));
    });
}

SconceTemporalSettings sconce_default_temporal_settings() {
    const TemporalSettings defaults;
    return {defaults.sharpness, defaults.history_frames, static_cast<SconceUpscalerView>(defaults.view)};
}

SconceTemporalInputs sconce_default_temporal_inputs() {
    const TemporalInputs defaults;
    return {.geometry = sconce_default_geometry_inputs(),
            .pre_exposure = defaults.pre_exposure,
            .delta_seconds = defaults.delta_seconds};
}

SconceStatus sconce_temporal_create(SconceContext* context, SconceTemporalOptions options,
                                    SconceTemporalUpscaler** upscaler) {
    return guarded([&] {
        create(upscaler, required(context, "context"),
               TemporalUpscalerOptions{from_c(options.output), from_c(options.max_input), options.accumulate_alpha});
    });
}

void sconce_temporal_destroy(SconceTemporalUpscaler* upscaler) { delete upscaler; }

SconceStatus sconce_temporal_set_settings(SconceTemporalUpscaler* upscaler, SconceTemporalSettings settings) {
    return guarded([&] {
        required(upscaler, "upscaler").settings() = {settings.sharpness, settings.history_frames,
                                                     enumerator(settings.view, UpscalerView::exposure, "view")};
    });
}

SconceStatus sconce_temporal_begin_frame(SconceTemporalUpscaler* upscaler, SconceSize input,
                                         SconceTemporalFrame* frame) {
    return guarded([&] {
        SconceTemporalFrame& result = required(frame, "frame");
        const Jitter jitter = required(upscaler, "upscaler").begin_frame(from_c(input));
        result = {{jitter.x, jitter.y}, upscaler->mip_bias()};
    });
}

SconceStatus sconce_temporal_encode(SconceTemporalUpscaler* upscaler, WGPUCommandEncoder encoder,
                                    const SconceTemporalInputs* inputs, SconceTexture output) {
    return guarded(
        [&] { required(upscaler, "upscaler").encode(encoder, from_c(required(inputs, "inputs")), from_c(output)); });
}

SconceStatus sconce_temporal_reset_history(SconceTemporalUpscaler* upscaler) {
    return guarded([&] { required(upscaler, "upscaler").reset_history(); });
}

SconceStatus sconce_temporal_memory_bytes(const SconceTemporalUpscaler* upscaler, size_t* bytes) {
    return guarded([&] { required(bytes, "bytes") = required(upscaler, "upscaler").memory_bytes(); });
}

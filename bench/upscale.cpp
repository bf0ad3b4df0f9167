#include <sconce/spatial_upscaler.hpp>

#include "bench.hpp"
#include "footage.hpp"
#include "gpu/resources.hpp"
#include "report.hpp"

namespace sconce::bench {
namespace {

constexpr Size hd{1280, 720}, quad_hd{2560, 1440};

struct Case {
    const char* name;
    Size input;
    Size output;
    std::optional<double> target;
    const char* peers = "";
    float sharpness = TemporalSettings{}.sharpness;
};

constexpr std::array temporal_cases{
    Case{"upscale/temporal/1080p-4k", full_hd, ultra_hd, 0.28, "FSR2 0.507 unsharpened"},
    Case{"upscale/temporal/1080p-4k-sharpened", full_hd, ultra_hd, {}, "FSR2 0.561", 0.5f},
    Case{"upscale/temporal/1440p-4k", quad_hd, ultra_hd, 0.31, "FSR2 0.714 sharpened"},
    Case{"upscale/temporal/720p-1080p", hd, full_hd, 0.097, "FSR2 0.194 sharpened"},
    Case{"upscale/temporal/1080p-native", full_hd, full_hd},
};
constexpr Case spatial_case{"upscale/spatial/1080p-4k", full_hd, ultra_hd, 0.083, "FSR1 0.165"};

/// `upscale(encoder, frame, output)` records one frame.
template <typename Upscale>
void time_case(measure::Run& run, const Options& options, const Case& timed, Footage& footage, const Upscale& upscale) {
    const std::vector<cli::FrameTextures>& frames = footage.frames(timed.input, timed.output);
    if (frames.empty()) return cli::notice(std::string{timed.name} + " is left out: no sequence has its sizes");
    const gpu::Texture output =
        gpu::create_texture(run.context(), {"output", timed.output, WGPUTextureFormat_RGBA16Float});
    const auto record = [&](WGPUCommandEncoder encoder, size_t index) {
        upscale(encoder, frames[index % frames.size()], output);
    };
    report(run, timed.name, time_frames(run.context(), options, {record}), timed.target, timed.peers);
}

}  // namespace

void upscale(measure::Run& run, const Options& options) {
    Footage footage{run.context(), options};
    if (run.wants(spatial_case.name)) {
        SpatialUpscaler upscaler{run.context()};
        time_case(run, options, spatial_case, footage, [&](auto encoder, const auto& frame, const TextureRef& output) {
            upscaler.encode(encoder, {.color = frame.color()}, output);
        });
    }
    for (const Case& timed : temporal_cases) {
        if (!run.wants(timed.name)) continue;
        TemporalUpscaler upscaler{run.context(), {.output = timed.output, .max_input = timed.input}};
        upscaler.settings().sharpness = timed.sharpness;
        time_case(run, options, timed, footage, [&](auto encoder, const auto& frame, const TextureRef& output) {
            frame.upscale(encoder, upscaler, output);
        });
    }
    if (const char* name = "upscale/temporal/memory"; run.wants(name)) {
        const TemporalUpscaler upscaler{run.context(), {.output = ultra_hd, .max_input = full_hd}};
        run.add({name, double(upscaler.memory_bytes()) / (1 << 20), "MiB", 158, "FSR2 318"});
    }
}

}  // namespace sconce::bench

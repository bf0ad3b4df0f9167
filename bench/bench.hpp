// The benchmark: one file for each area, and one line in main.cpp's table.
#pragma once

#include "frame_times.hpp"
#include "suite.hpp"

namespace sconce::bench {

inline constexpr Size full_hd{1920, 1080};
inline constexpr Size ultra_hd{3840, 2160};

struct Options {
    uint32_t frames = 160;            ///< to time, after the warm-up
    std::filesystem::path sequences;  ///< recorded frames to use in place of the built-in interior's
    std::filesystem::path scene;      ///< a glTF file or a folder of them; empty: the built-in interior
};

struct Work {
    /// Records frame `index`. Indices count up from 0.
    std::function<void(WGPUCommandEncoder encoder, size_t index)> record;
    /// With many frames to a submit, the GPU never waits for the CPU and keeps its clocks up.
    size_t frames_per_submit = 16;
};

/// Warms up, then times frames back to back.
cli::FrameTimes time_frames(Context& context, const Options& options, const Work& work);

/// Adds the frame's total as `name` and, if it has several passes, each of them below that name.
void report(measure::Run& run, const std::string& name, const cli::FrameTimes& times, std::optional<double> target = {},
            const std::string& note = {});

void bake_command(measure::Run& run, const Options& options);
void bc6h(measure::Run& run, const Options& options);
void copy(measure::Run& run, const Options& options);
void upscale(measure::Run& run, const Options& options);
void unwrap(measure::Run& run, const Options& options);
void trace(measure::Run& run, const Options& options);
void bake(measure::Run& run, const Options& options);
void probe_grid(measure::Run& run, const Options& options);
void reflections(measure::Run& run, const Options& options);
void render(measure::Run& run, const Options& options);

}  // namespace sconce::bench

// The harness: one folder for each stage, and one line in main.cpp's table.
#pragma once

#include "suite.hpp"

namespace sconce::harness {

struct Options {
    std::filesystem::path scene;  ///< a glTF file or a folder of them; empty: the built-in interior
    uint32_t seed = 0;
    Size size{960, 540};
    uint32_t frames = 48;
    uint32_t samples = 64;             ///< for each pixel of a reference
    std::filesystem::path pictures;    ///< a folder for difference pictures; empty: none
    std::filesystem::path exports;     ///< a folder for sequences; empty: none
    std::filesystem::path sequences;   ///< recorded frames to score in place of scenes
    std::filesystem::path photos;      ///< an image or a folder of them, for the spatial upscaler
    std::filesystem::path references;  ///< a folder that keeps path-traced pictures between runs; empty: none
};

void frames(measure::Run& run, const Options& options);
void lightmaps(measure::Run& run, const Options& options);
void references(measure::Run& run, const Options& options);
void pages(measure::Run& run, const Options& options);
void probe_grid(measure::Run& run, const Options& options);
void unwrap_scenes(measure::Run& run, const Options& options);
void upscale_scenes(measure::Run& run, const Options& options);
void upscale_photographs(measure::Run& run, const Options& options);
void upscale_sequences(measure::Run& run, const Options& options);

}  // namespace sconce::harness

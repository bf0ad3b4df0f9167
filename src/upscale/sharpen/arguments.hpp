// The arguments that the sharpener and the spatial upscaler share.
#pragma once

#include <sconce/spatial_upscaler.hpp>

#include "gpu/checks.hpp"
#include "gpu/shader.hpp"

namespace sconce::upscale {

/// The variants of perceptual.wgsl.
struct ColorChoices {
    gpu::Choice encoding;
    gpu::Choice format;
};

inline ColorChoices check_spatial_arguments(const SpatialInputs& inputs, const TextureRef& output, bool is_same_size) {
    gpu::check_input("color", inputs.color);
    const std::string_view format = gpu::check_output(
        "output", output, {WGPUTextureFormat_RGBA16Float, WGPUTextureFormat_RGBA32Float, WGPUTextureFormat_RGBA8Unorm},
        is_same_size ? inputs.color.size() : Size{});
    gpu::check_distinct("color", inputs.color, output);
    gpu::check_range("sharpness", inputs.sharpness, 0, 1);
    constexpr std::array encodings{"hdr", "linear", "display"};
    return {{"ENCODING", encodings.at(static_cast<size_t>(inputs.encoding))}, {"FORMAT", format}};
}

}  // namespace sconce::upscale

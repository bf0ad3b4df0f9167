// What Sconce knows of texture formats. Their numbers differ between implementations, so they travel by name.
#pragma once

#include <sconce/gpu.hpp>

#include <string_view>

namespace sconce::gpu {

struct FormatInfo {
    WGPUTextureFormat format;
    std::string_view name;  ///< as in WGSL and JavaScript
    uint32_t texel_bytes;
};

/// Throws for a format that Sconce never makes or reads back.
const FormatInfo& format_info(WGPUTextureFormat format);
const FormatInfo& format_info(std::string_view name);

/// Whether a shader reads the format as floats, and not as integers.
bool is_float_format(WGPUTextureFormat format);
bool is_depth_format(WGPUTextureFormat format);

}  // namespace sconce::gpu

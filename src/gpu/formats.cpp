#include "gpu/formats.hpp"

namespace sconce::gpu {
namespace {

constexpr FormatInfo formats[] = {
    {WGPUTextureFormat_R8Unorm, "r8unorm", 1},           {WGPUTextureFormat_RG8Unorm, "rg8unorm", 2},
    {WGPUTextureFormat_RGBA8Unorm, "rgba8unorm", 4},     {WGPUTextureFormat_RGBA8UnormSrgb, "rgba8unorm-srgb", 4},
    {WGPUTextureFormat_RGBA8Snorm, "rgba8snorm", 4},     {WGPUTextureFormat_RGBA8Uint, "rgba8uint", 4},
    {WGPUTextureFormat_BGRA8Unorm, "bgra8unorm", 4},     {WGPUTextureFormat_R16Float, "r16float", 2},
    {WGPUTextureFormat_RG16Float, "rg16float", 4},       {WGPUTextureFormat_RG16Uint, "rg16uint", 4},
    {WGPUTextureFormat_RGBA16Float, "rgba16float", 8},   {WGPUTextureFormat_R32Float, "r32float", 4},
    {WGPUTextureFormat_R32Uint, "r32uint", 4},           {WGPUTextureFormat_RG32Float, "rg32float", 8},
    {WGPUTextureFormat_RG32Uint, "rg32uint", 8},         {WGPUTextureFormat_RGBA32Float, "rgba32float", 16},
    {WGPUTextureFormat_RGBA32Uint, "rgba32uint", 16},    {WGPUTextureFormat_Depth16Unorm, "depth16unorm", 2},
    {WGPUTextureFormat_Depth32Float, "depth32float", 4},
};

constexpr WGPUTextureFormat integer_formats[] = {
    WGPUTextureFormat_R8Uint,      WGPUTextureFormat_R8Sint,     WGPUTextureFormat_RG8Uint,
    WGPUTextureFormat_RG8Sint,     WGPUTextureFormat_RGBA8Uint,  WGPUTextureFormat_RGBA8Sint,
    WGPUTextureFormat_R16Uint,     WGPUTextureFormat_R16Sint,    WGPUTextureFormat_RG16Uint,
    WGPUTextureFormat_RG16Sint,    WGPUTextureFormat_RGBA16Uint, WGPUTextureFormat_RGBA16Sint,
    WGPUTextureFormat_R32Uint,     WGPUTextureFormat_R32Sint,    WGPUTextureFormat_RG32Uint,
    WGPUTextureFormat_RG32Sint,    WGPUTextureFormat_RGBA32Uint, WGPUTextureFormat_RGBA32Sint,
    WGPUTextureFormat_RGB10A2Uint, WGPUTextureFormat_Stencil8,
};

constexpr WGPUTextureFormat depth_formats[] = {
    WGPUTextureFormat_Depth16Unorm, WGPUTextureFormat_Depth24Plus,          WGPUTextureFormat_Depth24PlusStencil8,
    WGPUTextureFormat_Depth32Float, WGPUTextureFormat_Depth32FloatStencil8,
};

}  // namespace

const FormatInfo& format_info(WGPUTextureFormat format) {
    const auto* found = std::ranges::find(formats, format, &FormatInfo::format);
    if (found == std::end(formats)) throw Error{"this texture format is not supported here"};
    return *found;
}

const FormatInfo& format_info(std::string_view name) {
    const auto* found = std::ranges::find(formats, name, &FormatInfo::name);
    if (found == std::end(formats)) throw Error{"the texture format " + std::string{name} + " is not supported"};
    return *found;
}

bool is_float_format(WGPUTextureFormat format) { return std::ranges::count(integer_formats, format) == 0; }

bool is_depth_format(WGPUTextureFormat format) { return std::ranges::count(depth_formats, format) != 0; }

}  // namespace sconce::gpu

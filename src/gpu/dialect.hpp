// Emscripten ships an older webgpu.h than wgpu-native. This gives it the newer names, and hides what else differs.
#pragma once

#include <sconce/gpu.hpp>

#ifdef __EMSCRIPTEN__

using WGPUShaderSourceWGSL = WGPUShaderModuleWGSLDescriptor;
using WGPUTexelCopyBufferLayout = WGPUTextureDataLayout;
using WGPUTexelCopyTextureInfo = WGPUImageCopyTexture;
#define WGPUSType_ShaderSourceWGSL WGPUSType_ShaderModuleWGSLDescriptor
#define WGPUOptionalBool_False false
#define WGPUOptionalBool_True true
#define wgpuBindGroupAddRef wgpuBindGroupReference
#define wgpuBufferAddRef wgpuBufferReference
#define wgpuSamplerAddRef wgpuSamplerReference
#define wgpuTextureAddRef wgpuTextureReference
#define wgpuTextureViewAddRef wgpuTextureViewReference

namespace sconce::gpu {

inline const char* text(const char* string) { return string; }

inline WGPULimits limits_of(WGPUDevice device) {
    WGPUSupportedLimits supported{};
    wgpuDeviceGetLimits(device, &supported);
    return supported.limits;
}

}  // namespace sconce::gpu

#else

namespace sconce::gpu {

/// A string as this webgpu.h takes it.
inline WGPUStringView text(const char* string) { return {string, WGPU_STRLEN}; }

inline WGPULimits limits_of(WGPUDevice device) {
    WGPULimits limits{};
    wgpuDeviceGetLimits(device, &limits);
    return limits;
}

}  // namespace sconce::gpu

#endif

namespace sconce::gpu {

/// Sets of flags, which one header tells apart from single flags and the other does not.
using ShaderStages = decltype(WGPUBindGroupLayoutEntry::visibility);
using BufferUsages = decltype(WGPUBufferDescriptor::usage);
using TextureUsages = decltype(WGPUTextureDescriptor::usage);

}  // namespace sconce::gpu

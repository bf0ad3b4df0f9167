#pragma once

#include "gpu/resources.hpp"

namespace sconce::render {

inline constexpr WGPUTextureFormat color_format = WGPUTextureFormat_RGBA16Float;

/// A texture that passes draw into.
struct Target {
    Target(const Context& context, const char* label, Size size, WGPUTextureFormat format,
           WGPUTextureUsage more_usage = WGPUTextureUsage_None)
        : texture(gpu::create_texture(context, {label, size, format, WGPUTextureUsage_RenderAttachment | more_usage})),
          view(gpu::create_view(texture)) {}

    gpu::Texture texture;
    gpu::TextureView view;
};

}  // namespace sconce::render

#pragma once

#include <sconce/image.hpp>

#include "gpu/readback.hpp"

namespace sconce::render {

/// Waits for the GPU, and returns the texture's values as they are.
inline Image read_image(Context& context, const TextureRef& texture) {
    const std::vector<float> floats = gpu::read_rgba(context, texture);
    Image image{texture.size()};
    std::memcpy(static_cast<void*>(image.pixels.data()), floats.data(), floats.size() * sizeof(float));
    return image;
}

}  // namespace sconce::render

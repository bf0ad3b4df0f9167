// The next mip of an image: half its size, rounded down, each pixel the mean of the linear light in its area.
#pragma once

#include <sconce/image.hpp>

namespace sconce::gpu_scene {

Size halved(Size size);
ByteImage halved(const ByteImage& image, Encoding encoding);
Image halved(const Image& image);

/// Down to 1x1.
uint32_t mip_count(Size size);

}  // namespace sconce::gpu_scene

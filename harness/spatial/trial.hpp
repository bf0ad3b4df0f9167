#pragma once

#include <sconce/gpu.hpp>
#include <sconce/image.hpp>

namespace sconce::harness {

struct Likeness {
    double psnr = 0;
    double ssim = 0;
};

struct SpatialTrial {
    Image upscaled;  ///< linear
    Likeness ours;
    Likeness plain;  ///< each figure is the better of RCAS at 0.2 stops and at 1
};

/// Shrinks the sRGB codes of `photo` by `ratio`, averaging over each pixel's area, and enlarges them again.
SpatialTrial try_spatial_upscaler(Context& context, const Image& photo, float ratio);

}  // namespace sconce::harness

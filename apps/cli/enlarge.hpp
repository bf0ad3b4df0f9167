// The spatial upscaler, for images in memory.
#pragma once

#include <sconce/image.hpp>
#include <sconce/spatial_upscaler.hpp>

namespace sconce::cli {

struct EnlargeOptions {
    Size size;
    float sharpness = SpatialInputs{}.sharpness;
    bool high_dynamic_range = false;  ///< else the work is done on sRGB-encoded values
    bool premultiplied = false;       ///< then colour under alpha 0 is light, and is kept
    bool eight_bits = false;          ///< whether the result may be rounded to 8-bit sRGB codes, which is faster
};

/// Works in tiles, which join without seams, so the result may be larger than a texture. Both images are linear.
Image enlarge(Context& context, Image image, const EnlargeOptions& options);

}  // namespace sconce::cli

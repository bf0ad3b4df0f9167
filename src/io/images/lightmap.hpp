// Small files for baked light, whose relative error is the same at every brightness.
//
// Alpha says how much a texel matters: 1 as a rule, and 0 if it is never read. It is not stored.
#pragma once

#include "image/light_levels.hpp"
#include "io/files.hpp"

namespace sconce::io {

/// For UltraHDR. The other formats lose much less.
struct LightmapJpegOptions {
    /// With it, the file holds multiples of this, and its ordinary picture is the same light with the darkest and
    /// brightest parts drawn in.
    std::optional<float> white;
    float most_error = 0.018f;  ///< the mean relative error, at each brightness
};

/// `format` is JPEG, which becomes UltraHDR, JPEG XL or EXR.
Bytes encode_lightmap(const Image& page, ImageFormat format, const LightmapJpegOptions& options = {});
Bytes encode_lightmap_jpeg(const Image& page, const LightmapJpegOptions& options);
/// The directions that go with `page`: a JPEG beside a JPEG, and a PNG beside the others.
Bytes encode_directions(const ByteImage& directions, const Image& page, ImageFormat format);

}  // namespace sconce::io

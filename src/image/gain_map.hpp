// Gain maps (ISO 21496-1): a picture of any brightness as an ordinary one, and for each pixel the stops to add.
#pragma once

#include <sconce/image.hpp>

namespace sconce {

/// linear = (base + base_offset) * 2^mix(least_stops, most_stops, code^(1 / gamma)) - result_offset, by channel.
struct GainMap {
    ByteImage codes;  ///< of any size
    glm::vec3 least_stops{0};
    glm::vec3 most_stops{0};
    glm::vec3 gamma{1};
    glm::vec3 base_offset{1.0f / 64};
    glm::vec3 result_offset{1.0f / 64};
};

/// With all of its gain. `base` holds sRGB codes.
Image apply_gain_map(const ByteImage& base, const GainMap& map);
/// The map that turns `base` into `image`, at full size and with the same parameters for all channels.
/// Negative values and NaN become 0.
GainMap make_gain_map(const Image& image, const ByteImage& base);

}  // namespace sconce

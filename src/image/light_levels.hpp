// How bright the pages of a lightmap are. Their alpha says how much a texel matters.
#pragma once

#include <sconce/image.hpp>

#include <algorithm>

namespace sconce {

/// Of texels' brightest channels. All are above 0.
struct LightLevels {
    float black = 1;  ///< far below the darkest part that has light: finer differences do not matter
    float white = 1;  ///< the one to show as white, for a picture that holds as much of the light as it can
    float peak = 1;
    /// From the darkest twentieth to the brightest, in stops.
    float contrast = 0;
};

LightLevels measure_light(std::span<const Image> pages);

/// Negative values and NaN become 0, and the rest at most 2^40.
inline glm::vec3 storable(glm::vec3 color) {
    for (int i = 0; i < 3; ++i) color[i] = color[i] > 0 ? std::min(color[i], 0x1p40f) : 0;
    return color;
}
inline float brightest(glm::vec3 color) { return std::max({color.r, color.g, color.b}); }
/// 1 for an ordinary texel, and from 0 to 8.
inline float importance_of(glm::vec4 texel) { return texel.a > 0x1p-8f ? std::min(texel.a, 8.0f) : 0; }

}  // namespace sconce

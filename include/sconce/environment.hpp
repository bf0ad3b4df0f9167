// Light from outside a scene, as the renderer, the path tracer and the baker take it.
#pragma once

#include <sconce/image.hpp>

#include <array>
#include <optional>

namespace sconce {

/// Light from infinitely far away, which is also the background. With neither field it is the one that the scene was
/// baked with, or else the built-in sky, whose radiance is about 1, or in daylight proportion to the brightest
/// directional light.
struct Environment {
    /// Equirectangular linear radiance: +y at the top, -z in the middle. Read only by the constructor that is given it.
    /// A sun in it is found, and casts shadows.
    const Image* image = nullptr;
    std::optional<std::array<float, 3>> color;  ///< uniform radiance, when there is no image
};

/// A white directional light, added to the scene's own. It takes the place of one that the scene was baked with.
struct Sun {
    std::array<float, 3> direction{0, 1, 0};  ///< towards the sun, of any length
    float lux = 1;

    bool operator==(const Sun&) const = default;
};

}  // namespace sconce

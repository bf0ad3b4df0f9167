// The light from outside a scene, settled from what was asked for and what the scene was baked with.
#pragma once

#include "gpu_scene/lights.hpp"

namespace sconce::gpu_scene {

struct Sky {
    /// The built-in sky is in proportion to the directional ones among `scene_lights`.
    Sky(const Scene& scene, Environment environment, std::optional<Sun> sun, std::span<const LightRecord> scene_lights);

    Image background;               ///< equirectangular, as a camera sees it
    Image radiance;                 ///< the same without a sun that was found in it
    std::vector<LightRecord> suns;  ///< the one asked for, and the one found
};

}  // namespace sconce::gpu_scene

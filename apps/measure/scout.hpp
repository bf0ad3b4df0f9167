// Finds places to film from, by looking through the renderer.
#pragma once

#include "shot.hpp"

namespace sconce::measure {

/// The size that `renderer` must be able to draw, with Upscaler::none.
inline constexpr Size scouting_size{96, 54};

/// Seed 0 is the scene's default viewpoint. Other seeds start from any of its cameras, walk through free space, turn,
/// change the lens and the exposure, and prefer a view with detail and depth.
Setup scout(Renderer& renderer, const Scene& scene, uint32_t seed);

}  // namespace sconce::measure

// Equirectangular pictures of the environment, laid out as `panorama_uv` reads them.
#pragma once

#include "gpu_scene/lights.hpp"

namespace sconce::gpu_scene {

/// A hazy day above warm grey ground. It has no sun, but a wide glow around that unit direction, which gives shape to
/// what it lights. The upper half's mean radiance is about `brightness`.
Image built_in_sky(float brightness, glm::vec3 towards_sun);

/// Of each pixel in a row.
double solid_angle(uint32_t y, Size size);

/// Over the sphere.
float mean_luminance(const Image& panorama);

/// If one small source gives much of the panorama's light, takes it out and returns it as a directional light, which
/// casts shadows and leaves no sparkles in the filtered environment. Together they give the light that it gave.
std::optional<LightRecord> extract_sun(Image& panorama);

}  // namespace sconce::gpu_scene

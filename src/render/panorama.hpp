// Equirectangular pictures of the environment, laid out as `panorama_uv` reads them.
#pragma once

#include "gpu_scene/lights.hpp"

namespace sconce::render {

/// A clear day without its sun, above warm grey ground. The upper half's radiance is about `brightness`.
Image built_in_sky(float brightness);

/// Over the sphere.
float mean_luminance(const Image& panorama);

/// If one small source gives much of the panorama's light, takes it out and returns it as a directional light, which
/// casts shadows and leaves no sparkles in the filtered environment. Together they give the light that it gave.
std::optional<gpu_scene::LightRecord> extract_sun(Image& panorama);

}  // namespace sconce::render

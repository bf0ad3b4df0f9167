// The environment on the GPU: as the background, as a source of indirect light, and as the suns that it adds.
#pragma once

#include <sconce/render.hpp>

#include "gpu_scene/lights.hpp"
#include "gpu_scene/textures.hpp"

namespace sconce::render {

struct Surroundings {
    /// The built-in sky is in proportion to the directional ones among `scene_lights`.
    Surroundings(Context& context, const RendererOptions& options,
                 std::span<const gpu_scene::LightRecord> scene_lights);

    std::vector<gpu_scene::LightRecord> suns;
    gpu::TextureView panorama;
    gpu::Sampler panorama_sampler;
    float panorama_scale = 1;  ///< turns texels into radiance
    gpu::TextureView cube;     ///< without the suns
    float cube_scale = 1;
    gpu::TextureView brdf_table;
    float mean_radiance = 0;  ///< without the suns
};

}  // namespace sconce::render

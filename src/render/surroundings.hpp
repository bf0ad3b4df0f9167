// The environment on the GPU: as the background, as a source of indirect light, and as the suns that it adds.
#pragma once

#include "gpu_scene/sky.hpp"
#include "gpu_scene/textures.hpp"

namespace sconce::render {

struct Surroundings {
    Surroundings(Context& context, const gpu_scene::Sky& sky);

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

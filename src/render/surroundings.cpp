#include "render/surroundings.hpp"

#include "gpu/commands.hpp"
#include "gpu_scene/panorama.hpp"
#include "lighting/image_based.hpp"

namespace sconce::render {

Surroundings::Surroundings(Context& context, const gpu_scene::Sky& sky)
    : suns(sky.suns),
      panorama_sampler(lighting::create_panorama_sampler(context)),
      mean_radiance(gpu_scene::mean_luminance(sky.radiance)) {
    const gpu_scene::HdrTexture background{context, "environment", sky.background};
    panorama = gpu::create_view(background.texture);
    panorama_scale = background.scale;

    const gpu_scene::HdrTexture source{context, "environment", sky.radiance, lighting::max_prefiltered_width};
    cube_scale = source.scale;
    gpu::submit(context, [&](WGPUCommandEncoder encoder) {
        cube = lighting::prefilter_environment(context, encoder, source.texture);
        brdf_table = lighting::integrate_brdf(context, encoder);
    });
}

}  // namespace sconce::render

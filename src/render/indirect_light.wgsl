// The renderer's two cascades: its sources of indirect light, in order.
#include "lighting/cascade.wgsl"
#include "lighting/environment.wgsl"
#include "lighting/lightmap.wgsl"
#include "render/light_bindings.wgsl"
#include "render/surface.wgsl"

fn baked_irradiance(in: Varyings) -> vec4f {
    if (in.flags & PLACEMENT_LIGHTMAPPED) == 0u || frame.use_lightmap == 0u {
        return vec4f(0.0);
    }
    return lightmap_diffuse(lightmap, lightmap_sampler, in.lightmap.xy, in.lightmap.z);
}

fn indirect_light(surface: Surface, brdf: Brdf, baked: vec4f) -> Reflected {
    let scale = frame.environment_scale;
    let irradiance = fall_back(baked, environment_diffuse(environment, linear_clamp, scale, brdf.normal));
    let radiance = environment_specular(environment, linear_clamp, scale, dominant_reflection(brdf), surface.roughness);
    return reflect_indirect(brdf, occlude(irradiance, surface.occlusion),
                            occlude(radiance, specular_visibility(brdf, surface.occlusion)));
}

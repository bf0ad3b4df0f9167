// The lightmap of the surface that is being drawn, as a diffuse source.
#include "lighting/lightmap.wgsl"
#include "render/lit_point.wgsl"

#variant LIGHTMAP
#if LIGHTMAP
// LightmapRecord in lightmap.cpp.
struct LightmapInfo {
    scale: f32,  // turns texels into the image's values
    back_layer: u32,
    directional_sides: u32,  // 0, 1 for the front, or 2
    is_bicubic: u32,
}

@group(3) @binding(0) var<uniform> lightmap_info: LightmapInfo;
@group(3) @binding(1) var lightmap_irradiance: texture_2d_array<f32>;
@group(3) @binding(2) var lightmap_direction: texture_2d_array<f32>;
@group(3) @binding(3) var lightmap_sampler: sampler;

fn lightmap_diffuse(point: LitPoint) -> vec4f {
    let uv = point.lightmap.xy;
    let layer = select(0u, lightmap_info.back_layer, point.is_back);
    var irradiance: vec3f;
    if lightmap_info.is_bicubic != 0u {
        irradiance = sample_bicubic(lightmap_irradiance, lightmap_sampler, uv, layer);
    } else {
        irradiance = sample_bilinear(lightmap_irradiance, lightmap_sampler, uv, layer);
    }

    let side = u32(point.is_back);
    if side < lightmap_info.directional_sides && any(point.normal != point.vertex_normal) {
        let direction = sample_bilinear(lightmap_direction, lightmap_sampler, uv, side) * 2.0 - 1.0;
        irradiance *= directional_response(direction, point.vertex_normal, point.normal);
    }
    return vec4f(irradiance * (lightmap_info.scale * point.lightmap.z), 1.0);
}
#endif

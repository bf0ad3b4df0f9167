// Filters a cube with a GGX lobe.
#include "lighting/environment.wgsl"
#include "lighting/ggx_filter.wgsl"

struct Params {
    mip_fraction: f32,  // the output's mip over the last one
    samples: u32,       // 1 is a plain bilinear read
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var cube: texture_cube<f32>;
@group(0) @binding(2) var linear_clamp: sampler;
@group(0) @binding(3) var faces: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8, 2)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(faces)) {
        return;
    }
    let basis = basis_around(cube_direction(id.z, (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(faces))));
    let alpha = max(pow(max(params.mip_fraction, 1e-6), 2.0 * ENVIRONMENT_ROUGHNESS_POWER), 1e-6);
    let side = f32(textureDimensions(cube).x);
    let texel_solid_angle = 4.0 * PI / (6.0 * side * side);

    var sum = vec4f(0.0);
    for (var i = 0u; i < params.samples; i++) {
        let tap = lobe_tap(alpha, i, params.samples);
        let radiance = textureSampleLevel(cube, linear_clamp, basis * tap.direction, tap_mip(tap, texel_solid_angle));
        sum += vec4f(radiance.rgb, 1.0) * max(tap.direction.z, 0.0);
    }
    textureStore(faces, id.xy, id.z, sum / sum.a);
}

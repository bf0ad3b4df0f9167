// Filters a cube with a GGX lobe seen head on. Each sample reads the mip whose texels span its share of the lobe:
// Krivanek and Colbert, "Real-time Shading with Filtered Importance Sampling".
#include "lighting/environment.wgsl"
#include "shading/brdf.wgsl"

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
    let up = vec3f(0.0, 0.0, 1.0);
    // Normals beyond this share of the distribution reflect below the horizon.
    let useful = 1.0 / (1.0 + alpha * alpha);

    var sum = vec4f(0.0);
    for (var i = 0u; i < params.samples; i++) {
        let half_vector = sample_visible_normal(up, alpha, hammersley(i, params.samples) * vec2f(useful, 1.0));
        let light = reflect(-up, half_vector);
        let solid_angle = 4.0 * useful / (ggx_distribution(up, half_vector, alpha) * f32(params.samples));
        let mip = max(0.5 * log2(solid_angle / texel_solid_angle) + 0.5, 0.0);
        sum += vec4f(textureSampleLevel(cube, linear_clamp, basis * light, mip).rgb, 1.0) * max(light.z, 0.0);
    }
    textureStore(faces, id.xy, id.z, sum / sum.a);
}

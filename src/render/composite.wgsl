// Lays the transparent layer over the solid picture. A smaller layer is enlarged from those of its pixels that were
// tested against a depth like this pixel's, so that it stops at the edges of solid things.
#include "gpu/unfiltered.wgsl"
#include "shading/color.wgsl"

struct Params {
    size: vec2u,
    layer_size: vec2u,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var solid_color: texture_2d<f32>;
@group(0) @binding(2) var solid_depth: texture_unfiltered;
@group(0) @binding(3) var layer_radiance: texture_2d<f32>;
@group(0) @binding(4) var layer_transmittance: texture_2d<f32>;
@group(0) @binding(5) var color: texture_storage_2d<rgba16float, write>;
@group(0) @binding(6) var reactive: texture_storage_2d<r32float, write>;

// Radiance and transmittance.
fn read_layer(pixel: vec2u) -> mat2x3f {
    return mat2x3f(textureLoad(layer_radiance, pixel, 0).rgb, textureLoad(layer_transmittance, pixel, 0).rgb);
}

fn enlarge_layer(pixel: vec2u) -> mat2x3f {
    let stride = vec2f(params.size) / vec2f(params.layer_size);
    let position = (vec2f(pixel) + 0.5) / stride - 0.5;
    let depth = textureLoad(solid_depth, pixel, 0).r;
    var sum = mat2x3f();
    var total = 0.0;
    for (var i = 0u; i < 4u; i++) {
        let corner = floor(position) + vec2f(vec2u(i & 1u, i >> 1u));
        let tap = clamp(corner, vec2f(0.0), vec2f(params.layer_size - 1u));
        let tested = textureLoad(solid_depth, vec2u((tap + 0.5) * stride), 0).r;
        let mismatch = abs(tested - depth) / max(max(tested, depth), 1e-30);
        let nearness = 1.0 - abs(position - corner);
        let weight = (nearness.x * nearness.y + 1e-3) / (mismatch * mismatch + 1e-4);
        sum += read_layer(vec2u(tap)) * weight;
        total += weight;
    }
    return sum * (1.0 / total);
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= params.size) {
        return;
    }
    var layer: mat2x3f;
    if all(params.size == params.layer_size) {
        layer = read_layer(id.xy);
    } else {
        layer = enlarge_layer(id.xy);
    }
    let sum = layer[0] + layer[1] * textureLoad(solid_color, id.xy, 0).rgb;
    textureStore(color, id.xy, vec4f(min(sum, vec3f(HALF_MAX)), 1.0));
    textureStore(reactive, id.xy, vec4f(saturate(1.0 - luma(layer[1]))));
}

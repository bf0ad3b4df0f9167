// Spreads a picture of any size over the first mip of a layer, border and all.
#include "gpu/unfiltered.wgsl"
#include "lighting/reflections/layout.wgsl"

struct Params {
    gain: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var picture: texture_unfiltered;
@group(0) @binding(2) var layer: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let side = textureDimensions(picture).x;
    let place = (layer_to_map((vec2f(id.xy) + 0.5) / PROBE_LAYER_SIDE) + 1.0) * 0.5 * f32(side) - 0.5;
    // Rounding must not let a trace of a lamp into the texel beside it.
    let snapped = round(place * 64.0) / 64.0;
    var sum = vec3f(0.0);
    for (var i = 0; i < 4; i++) {
        let texel = vec2i(floor(snapped)) + vec2i(i & 1, i >> 1u);
        let weight = 1.0 - abs(snapped - vec2f(texel));
        sum += textureLoad(picture, fold_texel(texel, side), 0).rgb * (weight.x * weight.y);
    }
    textureStore(layer, id.xy, vec4f(max(sum * params.gain, vec3f(0.0)), 1.0));
}

// A running mean of pictures, in full floats.
#include "gpu/unfiltered.wgsl"

struct Params {
    size: vec2u,
    weight: f32,  // of this picture: 1 over how many there have been
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var picture: texture_unfiltered;
@group(0) @binding(2) var earlier_mean: texture_unfiltered;
@group(0) @binding(3) var mean: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= params.size) {
        return;
    }
    textureStore(mean, id.xy, mix(textureLoad(earlier_mean, id.xy, 0), textureLoad(picture, id.xy, 0), params.weight));
}

// Copies a viewport into a float texture, so that the GPU does the decoding of formats.
#include "gpu/unfiltered.wgsl"

@group(0) @binding(0) var<uniform> params: vec4i;  // the source's viewport
@group(0) @binding(1) var source: texture_unfiltered;
@group(0) @binding(2) var floats: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if all(pixel < params.zw) { textureStore(floats, pixel, textureLoad(source, params.xy + pixel, 0)); }
}

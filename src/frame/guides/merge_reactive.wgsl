// Raises the guides' reactive mask to another.
#include "gpu/unfiltered.wgsl"
#include "shading/color.wgsl"

@group(0) @binding(0) var<uniform> params: vec4i;  // the mask's viewport
@group(0) @binding(1) var mask: texture_unfiltered;
@group(0) @binding(2) var reactive: texture_storage_2d<r32float, read_write>;

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if any(pixel >= params.zw) { return; }
    let value = min(sanitize(textureLoad(mask, params.xy + pixel, 0).rgb).r, 1.0);
    textureStore(reactive, pixel, max(textureLoad(reactive, pixel), vec4f(value)));
}

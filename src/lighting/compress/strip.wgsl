// What both encoders read: some rows of blocks, with a thread for each block.
#include "gpu/unfiltered.wgsl"
#include "shading/color.wgsl"

struct Params {
    source: vec4i,  // viewport
    blocks: vec2u,
    first_row: u32,
    row_blocks: u32,  // from one row to the next in the output
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var source: texture_unfiltered;

// Within a half float's range. Past the edge, the last texel repeats.
fn source_texel(at: vec2u) -> vec4f {
    let texel = textureLoad(source, params.source.xy + min(vec2i(at), params.source.zw - 1), 0);
    // As integers, negative numbers and NaN are above infinity.
    let is_valid = bitcast<vec4u>(texel) <= vec4u(FLOAT_INFINITY_BITS);
    return min(select(vec4f(0.0), texel, is_valid), vec4f(vec3f(HALF_MAX), 1.0));
}

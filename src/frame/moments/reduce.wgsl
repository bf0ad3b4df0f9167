// Both levels of the moments: a thread for each pixel, the first of each block then averaging it.
#include "gpu/unfiltered.wgsl"
#include "shading/color.wgsl"

struct Params {
    viewport: vec4i,
    channel_weights: vec3f,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var source: texture_unfiltered;
@group(0) @binding(2) var fine: texture_storage_2d<rg32float, write>;
@group(0) @binding(3) var coarse: texture_storage_2d<rg32float, write>;

const TILE = 16u;
const BLOCK = 4u;
const LARGEST = 1e18;  // a block of its squares still sums to a finite number

var<workgroup> scalars: array<f32, TILE * TILE>;

fn row_sums(first: u32) -> vec2f {
    let x = vec4f(scalars[first], scalars[first + 1u], scalars[first + 2u], scalars[first + 3u]);
    return vec2f(dot(x, vec4f(1.0)), dot(x, x));
}

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let pixel = vec2i(id.xy);
    let is_inside = all(pixel < params.viewport.zw);
    var x = 0.0;
    if is_inside {
        let color = finite_or_zero(textureLoad(source, params.viewport.xy + pixel, 0).rgb);
        x = clamp(dot(color, params.channel_weights), -LARGEST, LARGEST);
        textureStore(fine, pixel, vec4f(x, x * x, 0.0, 0.0));
    }
    scalars[thread] = x;
    workgroupBarrier();

    if is_inside && all(id.xy % BLOCK == vec2u(0u)) {
        let sums = row_sums(thread) + row_sums(thread + TILE) + row_sums(thread + 2u * TILE) +
                   row_sums(thread + 3u * TILE);
        let block = min(params.viewport.zw - pixel, vec2i(i32(BLOCK)));
        textureStore(coarse, id.xy / BLOCK, vec4f(sums / f32(block.x * block.y), 0.0, 0.0));
    }
}

// What the resolve pass reads and writes.
#include "frame/guides/reprojection.wgsl"
#include "gpu/unfiltered.wgsl"
#variant OUTPUT_FORMAT rgba16float rgba32float
#variant ACCUMULATE_ALPHA
// Without history there is nothing to decide. That shader is small, and shows a first picture sooner.
#variant HAS_HISTORY

// An optional input. One that is absent is bound to some other texture, and has a presence of 0.
struct Source {
    origin: vec2i,
    presence: f32,
    unused: u32,
}

struct Params {
    color_viewport: vec4i,
    output_viewport: vec4i,
    reactive: Source,
    guides_reactive: Source,
    opaque: Source,
    exposure: Source,
    grid: ClaimGrid,
    jitter: vec2f,
    ratio: vec2f,  // output pixels per input pixel
    inverse_ratio: vec2f,
    input_texel: vec2f,  // each the size of a texel in uv
    output_texel: vec2f,
    memory_texel: vec2f,
    tile_size: vec2u,
    tile_row_factor: u32,  // 65536 over the width, rounded up
    pre_exposure: f32,
    sharpness: f32,
    max_confidence: f32,
    view: u32,
    parity: u32,
    one: f32,  // see network.wgsl
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var linear_clamp: sampler;
@group(0) @binding(2) var nearest_clamp: sampler_unfiltered;
@group(0) @binding(3) var color: texture_unfiltered;
@group(0) @binding(4) var reactive: texture_unfiltered;
@group(0) @binding(5) var guides_reactive: texture_unfiltered;
@group(0) @binding(6) var opaque: texture_unfiltered;
@group(0) @binding(7) var exposure: texture_unfiltered;
@group(0) @binding(8) var motion: texture_2d<u32>;
@group(0) @binding(9) var<storage, read> claims: array<u32>;
// Working colour. Alpha is confidence: the weight of the samples that it holds.
@group(0) @binding(10) var history: texture_2d<f32>;
@group(0) @binding(11) var next_history: texture_storage_2d<rgba16float, write>;
// Four values per quad that the network leaves for itself.
@group(0) @binding(12) var memory: texture_2d<f32>;
@group(0) @binding(13) var next_memory: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(14) var output: texture_storage_2d<OUTPUT_FORMAT, write>;
// The exposure of `history` is at `parity`, and that of `next_history` at the other place.
@group(0) @binding(15) var<storage, read_write> history_exposures: array<f32, 2>;
#if ACCUMULATE_ALPHA
@group(0) @binding(16) var alpha_history: texture_unfiltered;
@group(0) @binding(17) var next_alpha_history: texture_storage_2d<r32float, write>;
#endif

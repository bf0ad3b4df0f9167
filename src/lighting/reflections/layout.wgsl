// How a probe's picture lies in its layer: an octahedral map with +y in the middle, inside a border that continues it.
// The border is half a texel of the last mip, so one trilinear read serves all mips and shows no seam.
#include "shading/packing.wgsl"

const PROBE_LAYER_SIDE = 320.0;  // layer_side in layers.cpp
const PROBE_MAP_SIDE = 304.0;
const PROBE_LAST_MIP = 4.0;

// GGX's alpha in each mip is 0, 0.025, 0.1, 0.325 and 1: each lobe is about three times as wide as the one before.
fn probe_alpha(mip: f32) -> f32 {
    return (pow(3.0, mip) - 1.0) / 80.0;
}

fn probe_mip(alpha: f32) -> f32 {
    return log2(1.0 + 80.0 * alpha) / log2(3.0);
}

// Brings a point from just outside the map's square, [-1, 1], to its twin inside.
fn fold_octahedral(p: vec2f) -> vec2f {
    let outside = abs(p) > vec2f(1.0);
    let mirrored = select(p, 2.0 * sign(p) - p, outside);
    return select(mirrored, -mirrored, outside.yx);
}

// The same for a texel of a map without a border.
fn fold_texel(texel: vec2i, side: u32) -> vec2i {
    let half_side = 0.5 * f32(side);
    return vec2i((fold_octahedral((vec2f(texel) + 0.5) / half_side - 1.0) + 1.0) * half_side);
}

// The unit direction through a point of the map.
fn map_direction(p: vec2f) -> vec3f {
    return from_octahedral(p).xzy;
}

// From a layer's uv to the map, and from a direction of any length to a layer's uv.
fn layer_to_map(uv: vec2f) -> vec2f {
    return fold_octahedral((2.0 * uv - 1.0) * (PROBE_LAYER_SIDE / PROBE_MAP_SIDE));
}

fn layer_uv(direction: vec3f) -> vec2f {
    return 0.5 + to_octahedral(direction.xzy) * (0.5 * PROBE_MAP_SIDE / PROBE_LAYER_SIDE);
}

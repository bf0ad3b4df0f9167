// One level of an a-trous filter (Dammertz et al. 2010) that follows links instead of rows and columns, and is guided
// by variance (Schied et al. 2017). A texel gives a neighbour about the weight that it gets back, so the mean is kept.
#include "bake/lightmap/finish/ring.wgsl"

#variant DIRECTIONAL

@group(0) @binding(4) var places: texture_2d_array<u32>;
@group(0) @binding(5) var new_links: texture_storage_2d_array<rgba32uint, write>;
@group(0) @binding(6) var new_direct: texture_storage_2d_array<rgba32float, write>;
@group(0) @binding(7) var new_gathered: texture_storage_2d_array<rgba32float, write>;
#if DIRECTIONAL
@group(0) @binding(8) var flow: texture_unfiltered_2d_array;
@group(0) @binding(9) var new_flow: texture_storage_2d_array<rgba32float, write>;
#endif

const TENT = vec4f(2.0, 2.0, 1.0, 1.0) / 16.0;
const TENT_HALVINGS = 2.83;

// Fitted to path-traced texels. A difference is measured in variances, times the strictness.
struct Tuning {
    single_strictness: f32,
    pair_strictness: f32,
}
const DIRECT = Tuning(0.2, 0.4);
const GATHERED = Tuning(0.1, 0.25);
const TURN_CHANGES_LIGHT = 0.25;  // the square of the relative change for that of the normal
const SHARED_SAMPLES = 0.02;      // the correlation between neighbours

// By axis, the square of how far the normal turns: towards each side, and between the two.
struct Turns {
    ahead: vec4f,
    behind: vec4f,
    across: vec4f,
}

struct Weights {
    ahead: vec4f,
    behind: vec4f,
}

fn normal_at(index: u32) -> vec4f {
    return vec4f(unpack_place(read_words(places, index)).normal, 0.0);
}

fn normals_of(side: Side) -> mat4x4f {
    return mat4x4f(normal_at(side.texels.x), normal_at(side.texels.y), normal_at(side.texels.z),
                   normal_at(side.texels.w));
}

fn turns_around(index: u32, ahead: Side, behind: Side) -> Turns {
    let own = repeated(normal_at(index));
    let front = normals_of(ahead) - own;
    let back = normals_of(behind) - own;
    return Turns(mean_squares(front), mean_squares(back), mean_squares(front + back));
}

// How likely a difference is to be noise. All the arguments are squares.
fn trust(difference: vec4f, variance: vec4f, level: vec4f, turn: vec4f) -> vec4f {
    let noise = variance + 1e-6 * level + 1e-36;
    let excess = min(difference / params.tolerance, 100.0 * noise) / noise;
    return exp2(-excess * (0.75 + excess)) * (noise / (noise + TURN_CHANGES_LIGHT * turn * level));
}

// A texel that earlier levels have left alone stands for a small area. With full weight it would print a grid of dots.
fn kinship(own: vec4f, others: mat4x4f) -> vec4f {
    let gap = abs(halvings_of(fourth_row(others)) - halvings_of(own.wwww));
    return saturate(exp2(2.0 * (2.0 * params.tolerance - gap)));
}

// Opposite neighbours are also weighed as a pair, by the second difference, so that a slope does not stop the filter.
fn weigh(own: vec4f, front: mat4x4f, back: mat4x4f, ahead: Side, behind: Side, turns: Turns,
         tuning: Tuning) -> Weights {
    let center = repeated(own);
    let front_level = mean_squares(front + center) / 4.0;
    let back_level = mean_squares(back + center) / 4.0;
    let pair = ahead.exists * behind.exists *
        trust(tuning.pair_strictness * mean_squares(front + back - 2.0 * center),
              4.0 * own.w + fourth_row(front + back), (front_level + back_level) / 2.0, turns.across);
    let to_front = trust(tuning.single_strictness * mean_squares(front - center), own.w + fourth_row(front),
                         front_level, turns.ahead);
    let to_back = trust(tuning.single_strictness * mean_squares(back - center), own.w + fourth_row(back),
                        back_level, turns.behind);
    return Weights(TENT * max(pair, ahead.exists * to_front) * kinship(own, front),
                   TENT * max(pair, behind.exists * to_back) * kinship(own, back));
}

fn own_weight(weights: Weights) -> f32 {
    return 1.0 - dot(weights.ahead + weights.behind, vec4f(1.0));
}

fn blend(own: vec4f, front: mat4x4f, back: mat4x4f, weights: Weights) -> vec4f {
    return own * own_weight(weights) + front * weights.ahead + back * weights.behind;
}

struct Smoothed {
    light: vec4f,
    weights: Weights,
}

fn smooth_light(sheet: texture_2d_array<f32>, index: u32, ahead: Side, behind: Side, turns: Turns,
                tuning: Tuning) -> Smoothed {
    let own = read_floats(sheet, index);
    let front = read_side(sheet, ahead);
    let back = read_side(sheet, behind);
    let w = weigh(own, front, back, ahead, behind, turns, tuning);
    let mean = blend(own, front, back, w);
    let independent = own.w * own_weight(w) * own_weight(w) + dot(fourth_row(front), w.ahead * w.ahead) +
        dot(fourth_row(back), w.behind * w.behind);
    let variance = mix(independent, mean.w, SHARED_SAMPLES);
    let taken = (1.001 - own_weight(w)) / (0.001 + dot(TENT, ahead.exists + behind.exists));
    let halvings = halvings_of(own.wwww).x + TENT_HALVINGS * taken * taken;
    return Smoothed(vec4f(mean.rgb, pack_variance(variance, halvings)), w);
}

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let index = params.first + id.x;
    if index >= params.end {
        return;
    }
    let ring = ring_around(index);
    let ahead = side_of(ring.ahead, index);
    let behind = side_of(ring.behind, index);
    let turns = turns_around(index, ahead, behind);
    let sharp = smooth_light(direct, index, ahead, behind, turns, DIRECT);
    let soft = smooth_light(gathered, index, ahead, behind, turns, GATHERED);

    let xy = sheet_xy(index);
    let layer = sheet_layer(index);
    textureStore(new_links, xy, layer, ring.doubled);
    textureStore(new_direct, xy, layer, sharp.light);
    textureStore(new_gathered, xy, layer, soft.light);
#if DIRECTIONAL
    let weights = Weights(min(sharp.weights.ahead, soft.weights.ahead), min(sharp.weights.behind, soft.weights.behind));
    let mean = blend(read_floats(flow, index), read_side(flow, ahead), read_side(flow, behind), weights);
    textureStore(new_flow, xy, layer, mean);
#endif
}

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

// By axis, how much reason the geometry gives for light to change.
struct Change {
    turn: vec4f,      // of the normal, squared
    crowding: vec4f,  // the distance over that to the surroundings, squared
}

// Towards each side, and the bend between the two.
struct Changes {
    ahead: Change,
    behind: Change,
    across: Change,
}

struct Weights {
    ahead: vec4f,
    behind: vec4f,
}

fn guide_at(index: u32) -> vec4f {
    let place = unpack_place(read_words(places, index));
    return vec4f(place.normal, place.closeness);
}

fn guides_of(side: Side) -> mat4x4f {
    return mat4x4f(guide_at(side.texels.x), guide_at(side.texels.y), guide_at(side.texels.z), guide_at(side.texels.w));
}

fn changes_around(index: u32, ahead: Side, behind: Side) -> Changes {
    let own = repeated(guide_at(index));
    let front = guides_of(ahead);
    let back = guides_of(behind);
    let reach = params.step * vec4f(1.0, 1.0, 1.414, 1.414);
    let to_front = min(reach * (fourth_row(front) + fourth_row(own)) / 2.0, vec4f(params.tune[6].x));
    let to_back = min(reach * (fourth_row(back) + fourth_row(own)) / 2.0, vec4f(params.tune[6].x));
    return Changes(Change(mean_squares(front - own), to_front * to_front),
                   Change(mean_squares(back - own), to_back * to_back),
                   Change(mean_squares(front + back - 2.0 * own), to_front * to_front * to_back * to_back));
}

// How likely a difference is to be noise. All the arguments are squares.
fn trust(difference: vec4f, variance: vec4f, level: vec4f, change: Change, t: vec4f) -> vec4f {
    let noise = variance + t.w * level + 1e-36;
    let expected = level * (t.y * change.turn + t.z * change.crowding);
    let excess = min((t.x * difference + expected) / noise, vec4f(1e6));
    return 1.0 / (1.0 + excess * (params.tune[6].y + excess));
}

// Opposite neighbours are also weighed as a pair, by the second difference, so that a slope does not stop the filter.
fn weigh(own: vec4f, front: mat4x4f, back: mat4x4f, ahead: Side, behind: Side, changes: Changes, t: vec4f, u: vec4f) -> Weights {
    let center = repeated(own);
    let front_level = mean_squares(front + center) / 4.0;
    let back_level = mean_squares(back + center) / 4.0;
    let pair = ahead.exists * behind.exists * trust(mean_squares(front + back - 2.0 * center),
        4.0 * own.w + fourth_row(front + back), (front_level + back_level) / 2.0, changes.across, u);
    let to_front = trust(mean_squares(front - center), own.w + fourth_row(front), front_level, changes.ahead, t);
    let to_back = trust(mean_squares(back - center), own.w + fourth_row(back), back_level, changes.behind, t);
    return Weights(TENT * max(pair, ahead.exists * to_front), TENT * max(pair, behind.exists * to_back));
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

fn smooth_light(sheet: texture_2d_array<f32>, index: u32, ahead: Side, behind: Side, changes: Changes, t: vec4f, u: vec4f) -> Smoothed {
    let own = read_floats(sheet, index);
    let front = read_side(sheet, ahead);
    let back = read_side(sheet, behind);
    let w = weigh(own, front, back, ahead, behind, changes, t, u);
    let mean = blend(own, front, back, w);
    let independent = own.w * own_weight(w) * own_weight(w) + dot(fourth_row(front), w.ahead * w.ahead) +
        dot(fourth_row(back), w.behind * w.behind);
    // After the first level, neighbours have some of their samples in common.
    let in_common = select(params.tune[6].z, params.tune[6].w, params.step > 1.0);
    return Smoothed(vec4f(mean.rgb, mix(independent, mean.w, in_common)), w);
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
    let changes = changes_around(index, ahead, behind);
    let sharp = smooth_light(direct, index, ahead, behind, changes, params.tune[2], params.tune[3]);
    let soft = smooth_light(gathered, index, ahead, behind, changes, params.tune[4], params.tune[5]);

    let xy = sheet_xy(index);
    let layer = sheet_layer(index);
    textureStore(new_links, xy, layer, ring.doubled);
    textureStore(new_direct, xy, layer, sharp.light);
    textureStore(new_gathered, xy, layer, soft.light);
#if DIRECTIONAL
    let weights = Weights(min(sharp.weights.ahead, soft.weights.ahead), min(sharp.weights.behind, soft.weights.behind));
    textureStore(new_flow, xy, layer, blend(read_floats(flow, index), read_side(flow, ahead), read_side(flow, behind), weights));
#endif
}

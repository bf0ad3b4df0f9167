// Scales each variance by the share of it that measure_noise.wgsl has found around the texel.
#include "bake/lightmap/finish/ring.wgsl"

@group(0) @binding(4) var shares: texture_2d_array<u32>;
@group(0) @binding(5) var new_direct: texture_storage_2d_array<rgba32float, write>;
@group(0) @binding(6) var new_gathered: texture_storage_2d_array<rgba32float, write>;

// A column for the direct light and one for the gathered.
fn shares_at(index: u32) -> mat2x4f {
    let words = read_words(shares, index);
    return mat2x4f(vec4f(unpack2x16float(words.x), unpack2x16float(words.y)),
                   vec4f(unpack2x16float(words.z), unpack2x16float(words.w)));
}

// An edge shows on the axes that cross it, and noise on all of them.
fn calibrated(light: vec4f, by_axis: vec4f, least_share: f32, most_share: f32) -> vec4f {
    let least = min(min(by_axis.x, by_axis.y), min(by_axis.z, by_axis.w));
    let share = min(2.5 * least, dot(by_axis, vec4f(0.3)));
    // Spreading does nothing for a texel that owes its light to one or two samples.
    let rarity = saturate(light.w / max(dot(light.rgb, light.rgb) / 3.0, 1e-36));
    return vec4f(light.rgb, pack_variance(light.w * clamp(share, max(least_share, rarity), most_share), 0.0));
}

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let index = params.first + id.x;
    if index >= params.end {
        return;
    }
    let ring = ring_around(index);
    let ahead = side_of(ring.ahead, index).texels;
    let behind = side_of(ring.behind, index).texels;
    var sum = shares_at(index);
    for (var axis = 0; axis < 4; axis++) {
        sum += shares_at(ahead[axis]) + shares_at(behind[axis]);
    }
    let xy = sheet_xy(index);
    let layer = sheet_layer(index);
    textureStore(new_direct, xy, layer, calibrated(read_floats(direct, index), sum[0] / 9.0, 0.1, 0.7));
    textureStore(new_gathered, xy, layer, calibrated(read_floats(gathered, index), sum[1] / 9.0, 0.5, 1.2));
}

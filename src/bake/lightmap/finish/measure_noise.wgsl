// Evenly spread samples leave less noise than their variance says. For each axis through a texel, this finds how far
// the light departs from a straight line, as a share of that variance.
#include "bake/lightmap/finish/ring.wgsl"

@group(0) @binding(4) var new_shares: texture_storage_2d_array<rgba32uint, write>;

fn measure(sheet: texture_2d_array<f32>, index: u32, ahead: Side, behind: Side) -> vec2u {
    let own = read_floats(sheet, index);
    let front = read_side(sheet, ahead);
    let back = read_side(sheet, behind);
    let count = ahead.exists + behind.exists;
    let variance = count * count * own.w + ahead.exists * fourth_row(front) + behind.exists * fourth_row(back);
    let bend = mean_squares(front + back - 2.0 * repeated(own));
    let shares = select(min(bend / max(variance, vec4f(1e-36)), vec4f(8.0)), vec4f(1.0), variance <= vec4f(0.0));
    return vec2u(pack2x16float(shares.xy), pack2x16float(shares.zw));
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
    textureStore(new_shares, sheet_xy(index), sheet_layer(index),
                 vec4u(measure(direct, index, ahead, behind), measure(gathered, index, ahead, behind)));
}

// Finds the nearest and farthest surface around each pixel of a 2x2 block, from the 4x4 depths that they share.
#include "gpu/unfiltered.wgsl"

struct DepthView {
    viewport: vec4i,
    to_nearness: vec2f,  // scale and offset that make depth 1 at the near plane and 0 at the far one
}

// A key is the bits of a nearness, with its place among the 4x4 pixels in the last four.
const PLACE_BITS = 15u;

fn nearness_of(key: u32) -> f32 {
    return bitcast<f32>(key & ~PLACE_BITS);
}

// In the viewport, for the block whose top left pixel is `corner`.
fn pixel_of(key: u32, corner: vec2i, view: DepthView) -> vec2i {
    return clamp(corner - 1 + vec2i(i32(key & 3u), i32((key >> 2u) & 3u)), vec2i(0), view.viewport.zw - 1);
}

fn key_column(depth: texture_unfiltered, view: DepthView, corner: vec2i, column: u32) -> vec4u {
    let x = view.viewport.x + clamp(corner.x + i32(column) - 1, 0, view.viewport.z - 1);
    let y = view.viewport.y + clamp(corner.y + vec4i(-1, 0, 1, 2), vec4i(0), vec4i(view.viewport.w - 1));
    let depths = vec4f(textureLoad(depth, vec2i(x, y[0]), 0).r, textureLoad(depth, vec2i(x, y[1]), 0).r,
                       textureLoad(depth, vec2i(x, y[2]), 0).r, textureLoad(depth, vec2i(x, y[3]), 0).r);
    let nearness = saturate(depths * view.to_nearness.x + view.to_nearness.y);
    return (bitcast<vec4u>(nearness) & vec4u(0x7fffffffu & ~PLACE_BITS)) | (vec4u(0, 4, 8, 12) + column);
}

struct DepthBlock {
    dilated: vec4u,  // a key for each pixel, row by row
    backdrop: u32,   // the nearest pixel that dilation covered or, with none, the farthest of the 4x4
}

// Windows of three rows over the left and the right pixels' columns.
fn window_row(left: vec4u, right: vec4u, row: i32) -> vec4u {
    return vec4u(left[row], right[row], left[row + 1], right[row + 1]);
}

fn load_depth_block(depth: texture_unfiltered, view: DepthView, corner: vec2i) -> DepthBlock {
    let a = key_column(depth, view, corner, 0u);
    let b = key_column(depth, view, corner, 1u);
    let c = key_column(depth, view, corner, 2u);
    let d = key_column(depth, view, corner, 3u);
    let near_left = max(a, max(b, c));
    let near_right = max(d, max(b, c));
    let far_left = min(a, min(b, c));
    let far_right = min(d, min(b, c));
    let nearest = max(window_row(near_left, near_right, 0),
                      max(window_row(near_left, near_right, 1), window_row(near_left, near_right, 2)));
    let farthest = min(window_row(far_left, far_right, 0),
                       min(window_row(far_left, far_right, 1), window_row(far_left, far_right, 2)));

    // Depth is linear across a plane, so a pixel on one lies midway between the extremes. It keeps its own motion:
    // a neighbour's is a little off in the same way in every frame, and would blur a floor.
    let own = window_row(b, c, 1);
    let in_front = bitcast<vec4f>(nearest) - bitcast<vec4f>(own);
    let behind = bitcast<vec4f>(own) - bitcast<vec4f>(farthest);
    let is_beside_edge = in_front > 2.0 * behind + 1e-5 * bitcast<vec4f>(nearest) + 1e-30;
    let covered = select(vec4u(0), own, is_beside_edge);
    let backdrop = select(min(min(farthest.x, farthest.y), min(farthest.z, farthest.w)),
                          max(max(covered.x, covered.y), max(covered.z, covered.w)), any(is_beside_edge));
    return DepthBlock(select(own, nearest, is_beside_edge), backdrop);
}

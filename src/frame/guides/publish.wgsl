// Writes the guides as plain textures, for a host's effects. One thread per 2x2 pixels.
#include "frame/guides/depth_block.wgsl"
#include "frame/guides/reprojection.wgsl"

struct Params {
    depth: DepthView,
    distance_numerator: vec4f,  // each to be dotted with (clip x, clip y, nearness, 1)
    distance_denominator: vec4f,
    grid: ClaimGrid,
    jitter: vec2f,
    has_history: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var depth: texture_unfiltered;
@group(0) @binding(2) var motion: texture_2d<u32>;
@group(0) @binding(3) var<storage, read> claims: array<u32>;
@group(0) @binding(4) var motion_and_disocclusion: texture_storage_2d<rgba16float, write>;
@group(0) @binding(5) var distances: texture_storage_2d<r32float, write>;
@group(0) @binding(6) var reactive: texture_storage_2d<r32float, write>;

const INFINITELY_FAR = 1e30;

fn view_distance(key: u32, corner: vec2i) -> f32 {
    let uv = (vec2f(pixel_of(key, corner, params.depth)) + 0.5 - params.jitter) / vec2f(params.depth.viewport.zw);
    let clip = vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), nearness_of(key), 1.0);
    let numerator = dot(params.distance_numerator, clip);
    let denominator = dot(params.distance_denominator, clip);
    return select(INFINITELY_FAR, numerator / denominator, denominator > 1e-30);
}

fn publish(corner: vec2i, offset: vec2i, key: u32) {
    let pixel = corner + offset;
    let size = params.depth.viewport.zw;
    if any(pixel >= size) { return; }

    let pixels = unpack_motion(textureLoad(motion, pixel, 0).r).pixels;
    let steps = motion_steps(pixels);
    let hidden = disocclusion_at(occluder_speed(claims[claimed_cell(params.grid, pixel, steps)], steps));
    let previous = vec2f(pixel) + 0.5 + pixels;
    let was_on_screen = params.has_history != 0u && all(previous >= vec2f(0.0)) && all(previous <= vec2f(size));
    textureStore(motion_and_disocclusion, pixel, vec4f(pixels / vec2f(size), select(1.0, hidden, was_on_screen), 0.0));
    textureStore(distances, pixel, vec4f(view_distance(key, corner)));
    textureStore(reactive, pixel, vec4f(0.0));
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let corner = 2 * vec2i(id.xy);
    let keys = load_depth_block(depth, params.depth, corner).dilated;
    publish(corner, vec2i(0, 0), keys[0]);
    publish(corner, vec2i(1, 0), keys[1]);
    publish(corner, vec2i(0, 1), keys[2]);
    publish(corner, vec2i(1, 1), keys[3]);
}

// Gives each pixel the motion of the nearest surface around it, and stakes that surface's claim. One thread per 2x2.
#include "frame/guides/depth_block.wgsl"
#include "frame/guides/reprojection.wgsl"
#variant MOTION input_size other_size camera_only

struct Params {
    camera_change: mat4x4f,  // current to previous clip space, with nearness for depth, minus the identity
    depth: DepthView,
    motion_viewport: vec4i,
    grid: ClaimGrid,
    stale_first: i32,  // the other grid's cells that need clearing
    stale_end: i32,
    jitter: vec2f,
    motion_scale: vec2f,  // with the offset, from a texel to input pixels
    motion_offset: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var depth: texture_unfiltered;
#if !MOTION == camera_only
@group(0) @binding(2) var host_motion: texture_unfiltered;
#endif
@group(0) @binding(3) var motion: texture_storage_2d<r32uint, write>;
@group(0) @binding(4) var<storage, read_write> claims: array<atomic<u32>>;

const OFF_SCREEN = 32768.0;

#if MOTION == camera_only
fn motion_at(pixel: vec2i, nearness: f32) -> vec2f {
    let to_pixels = vec2f(0.5, -0.5) * vec2f(params.depth.viewport.zw);
    let position = (vec2f(pixel) + 0.5 - params.jitter) / to_pixels + vec2f(-1.0, 1.0);
    let change = params.camera_change * vec4f(position, nearness, 1.0);
    let was_in_front = change.w > -1.0;
    return select(vec2f(OFF_SCREEN), to_pixels * (change.xy - position * change.w) / (1.0 + change.w), was_in_front);
}
#else
fn motion_at(pixel: vec2i, nearness: f32) -> vec2f {
#if MOTION == input_size
    let texel = pixel;
#else
    // Motion of another size is taken to be rendered without jitter.
    let uv = (vec2f(pixel) + 0.5 - params.jitter) / vec2f(params.depth.viewport.zw);
    let texel = min(vec2i(uv * vec2f(params.motion_viewport.zw)), params.motion_viewport.zw - 1);
#endif
    let given = textureLoad(host_motion, params.motion_viewport.xy + texel, 0).xy;
    return given * params.motion_scale + params.motion_offset;
}
#endif

fn motion_of(key: u32, corner: vec2i) -> vec2f {
    let pixels = motion_at(pixel_of(key, corner, params.depth), nearness_of(key));
    // As bits, so that NaN is caught too.
    let is_sane = (bitcast<vec2u>(pixels) & vec2u(0x7fffffffu)) < bitcast<vec2u>(vec2f(OFF_SCREEN));
    return select(vec2f(OFF_SCREEN), pixels, is_sane);
}

struct Claim {
    cell: i32,
    value: u32,
}

fn dilate(corner: vec2i, offset: vec2i, dilated: u32, backdrop: vec2f) -> Claim {
    let pixels = motion_of(dilated, corner);
    let difference = abs(pixels - backdrop);
    let slip = dot(vec3u(vec3f(max(difference.x, difference.y)) > vec3f(0.03, 0.15, 0.75)), vec3u(1));
    let bits = pack_motion(Motion(pixels, slip));
    textureStore(motion, corner + offset, vec4u(bits));
    let steps = motion_steps(unpack_motion(bits).pixels);
    return Claim(claimed_cell(params.grid, corner, steps), make_claim(dilated, steps));
}

// Most blocks move as one, and need only one atomic.
fn stake(claim: Claim, pending: Claim) -> Claim {
    if claim.cell == pending.cell { return Claim(claim.cell, max(claim.value, pending.value)); }
    atomicMax(&claims[pending.cell], pending.value);
    return claim;
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let block = vec2i(id.xy);
    let cells = params.grid.cells;
    if any(block >= cells) { return; }

    let corner = 2 * block;
    let keys = load_depth_block(depth, params.depth, corner);
    let backdrop = motion_of(keys.backdrop, corner);
    let a = dilate(corner, vec2i(0, 0), keys.dilated[0], backdrop);
    let b = dilate(corner, vec2i(1, 0), keys.dilated[1], backdrop);
    let c = dilate(corner, vec2i(0, 1), keys.dilated[2], backdrop);
    let d = dilate(corner, vec2i(1, 1), keys.dilated[3], backdrop);
    let last = stake(d, stake(c, stake(b, a)));
    atomicMax(&claims[last.cell], last.value);

    for (var i = params.stale_first + block.y * cells.x + block.x; i < params.stale_end; i += cells.x * cells.y) {
        atomicStore(&claims[i], 0u);
    }
}

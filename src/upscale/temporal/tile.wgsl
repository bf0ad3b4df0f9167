// The input pixels under a workgroup's quads, converted once and compared with what history expected of them.
#include "upscale/temporal/bindings.wgsl"
#include "upscale/temporal/working_space.wgsl"

const GROUP_SIZE = vec2u(16, 8);
const APRON = 2u;
const LARGEST_TILE = 2 * GROUP_SIZE - 1 + 2 * APRON;  // at ratio 1
const STRIDE = LARGEST_TILE.x;

// Full floats would not fit the 16 KB that every device has.
#if F16
alias Stored = half4;
fn pack_half4(value: half4) -> Stored { return value; }
fn unpack_half4(stored: Stored) -> half4 { return stored; }
#else
alias Stored = vec2u;
fn pack_half4(value: half4) -> Stored { return vec2u(pack2x16float(value.xy), pack2x16float(value.zw)); }
fn unpack_half4(stored: Stored) -> half4 { return vec4f(unpack2x16float(stored.x), unpack2x16float(stored.y)); }
#endif

var<workgroup> tile_samples: array<Stored, STRIDE * LARGEST_TILE.y>;    // working colour, and alpha
var<workgroup> tile_residuals: array<Stored, STRIDE * LARGEST_TILE.y>;  // sample minus history, and reactivity

// The index of the input pixel that is nearest to an output position, with a fraction.
fn input_index(output_position: vec2f) -> vec2f {
    return output_position * params.inverse_ratio + params.jitter;
}

fn inside_input(pixel: vec2i) -> vec2i {
    return clamp(pixel, vec2i(0), params.color_viewport.zw - 1);
}

struct Fetched {
    slot: u32,
    pixel: vec2i,
    texel: vec4f,
    expected: vec3f,  // history at the sample's place
    reactive: f32,
}

// Past the tile's end, its last texel.
fn fetch(origin: vec2i, index: u32) -> Fetched {
    let size = params.tile_size;
    let inside = min(index, size.x * size.y - 1);
    let row = (inside * params.tile_row_factor) >> 16u;
    let column = inside - row * size.x;
    let pixel = inside_input(origin + vec2i(vec2u(column, row)));
#if HAS_HISTORY
    let previous = vec2f(pixel) + (0.5 - params.jitter) + unpack_motion(textureLoad(motion, pixel, 0).r).pixels;
    let expected = textureSampleLevel(history, linear_clamp, previous * params.input_texel, 0.0).xyz;
#else
    let expected = vec3f(0.0);
#endif
    return Fetched(row * STRIDE + column, pixel, textureLoad(color, params.color_viewport.xy + pixel, 0), expected,
                   textureLoad(reactive, params.reactive.origin + pixel, 0).r);
}

fn sanitize_share(value: f32) -> f32 {
    return saturate(sanitize(vec3f(value)).x);
}

// The larger of the guides' mask and the share of the colour that transparents changed.
fn load_more_reactivity(pixel: vec2i, exposed: vec3f, exposure: f32) -> f32 {
    const DERIVED_LIMIT = 0.9;
    let before = expose(sanitize(textureLoad(opaque, params.opaque.origin + pixel, 0).rgb), exposure);
    let level = max_channel(max(exposed, before)) + 0.05 / BRIGHTEST;
    return max(params.opaque.presence * DERIVED_LIMIT * max_channel(abs(exposed - before)) / level,
               params.guides_reactive.presence * sanitize_share(textureLoad(guides_reactive, pixel, 0).r));
}

fn load_neighbour(pixel: vec2i, exposure: f32) -> vec3f {
    let beside = inside_input(vec2i(select(pixel.x - 1, 1, pixel.x == 0), pixel.y));
    return to_working(expose(sanitize(textureLoad(color, params.color_viewport.xy + beside, 0).rgb), exposure));
}

// A NaN, infinite or clearly negative sample leaves no trace: history stands in for it or, with none, its neighbour.
fn put(fetched: Fetched, exposure: f32) {
    let exposed = expose(fetched.texel.rgb, exposure);
    var reactivity = params.reactive.presence * sanitize_share(fetched.reactive);
    if params.opaque.presence + params.guides_reactive.presence > 0.0 {
        reactivity = max(reactivity, load_more_reactivity(fetched.pixel, exposed, exposure));
    }
#if HAS_HISTORY
    let stand_in = fetched.expected;
#else
    let stand_in = load_neighbour(fetched.pixel, exposure);
#endif
    let is_usable = bitcast<u32>(dot(fetched.texel.rgb, vec3f(exposure)) + 0.1) < FLOAT_INFINITY_BITS;
    let sample = select(vec4f(stand_in, 0.0), vec4f(to_working(exposed), reactivity), is_usable);
    tile_samples[fetched.slot] = pack_half4(half4(vec4f(sample.xyz, sanitize_share(fetched.texel.a))));
    tile_residuals[fetched.slot] = pack_half4(half4(vec4f(sample.xyz - fetched.expected, sample.w)));
}

// A fetch waits for memory twice, so each thread starts several at once: two cover ratio 2, and three ratio 1.5.
fn load_tile(origin: vec2i, thread: u32, exposure: f32) {
    const THREADS = GROUP_SIZE.x * GROUP_SIZE.y;
    let count = params.tile_size.x * params.tile_size.y;
#if HAS_HISTORY
    if count <= 2 * THREADS {
        let first = fetch(origin, thread);
        let second = fetch(origin, thread + THREADS);
        put(first, exposure);
        put(second, exposure);
        return;
    }
    for (var index = thread; index < count; index += 3 * THREADS) {
        let first = fetch(origin, index);
        let second = fetch(origin, index + THREADS);
        let third = fetch(origin, index + 2 * THREADS);
        put(first, exposure);
        put(second, exposure);
        put(third, exposure);
    }
#else
    for (var index = thread; index < count; index += THREADS) { put(fetch(origin, index), exposure); }
#endif
}

// 3x3 texels, each a column of its row's matrix.
struct Block {
    top: mat3x4<half>,
    middle: mat3x4<half>,
    bottom: mat3x4<half>,
}

fn sample_row(slot: u32) -> mat3x4<half> {
    return mat3x4(unpack_half4(tile_samples[slot - 1]), unpack_half4(tile_samples[slot]),
                  unpack_half4(tile_samples[slot + 1]));
}

fn residual_row(slot: u32) -> mat3x4<half> {
    return mat3x4(unpack_half4(tile_residuals[slot - 1]), unpack_half4(tile_residuals[slot]),
                  unpack_half4(tile_residuals[slot + 1]));
}

fn samples_around(slot: u32) -> Block {
    return Block(sample_row(slot - STRIDE), sample_row(slot), sample_row(slot + STRIDE));
}

fn residuals_around(slot: u32) -> Block {
    return Block(residual_row(slot - STRIDE), residual_row(slot), residual_row(slot + STRIDE));
}

fn luma_residual(slot: u32) -> f32 {
    return f32(unpack_half4(tile_residuals[slot]).z);
}

// The mean luma residual at the corners of 5x5 texels: a coarser scale than the block's.
fn far_residual(slot: u32) -> f32 {
    let above = slot - APRON * STRIDE;
    let below = slot + APRON * STRIDE;
    return 0.25 * (luma_residual(above - APRON) + luma_residual(above + APRON) + luma_residual(below - APRON) +
                   luma_residual(below + APRON));
}

// Sharpens and upsamples in one pass. A workgroup loads the window of input texels under its tile of the output,
// sharpens and analyses each texel once, and then filters the tile's pixels from workgroup memory.
#include "gpu/unfiltered.wgsl"
#include "upscale/spatial/easu.wgsl"

struct Params {
    input: vec4i,
    output: vec4i,
    scale: vec2f,  // input texels per output pixel
    window: vec2u,
    tile_height: u32,
    sharpness: f32,
    gain: f32,
    denoise: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var color: texture_unfiltered;
@group(0) @binding(2) var output: texture_storage_2d<FORMAT, write>;

const TILE_WIDTH = 32u;
const THREAD_ROWS = 8u;
const THREADS = TILE_WIDTH * THREAD_ROWS;
const WINDOW_TEXELS = 680u;  // three arrays of them fill WebGPU's 16 KiB
const MARGIN = 2u;           // one texel for the outer taps, and one for their neighbours

#if F16
alias Packed = vec4h;
fn pack(value: vec4f) -> Packed { return vec4h(value); }
fn unpack(value: Packed) -> half4 { return value; }
#else
alias Packed = vec2u;
fn pack(value: vec4f) -> Packed { return vec2u(pack2x16float(value.xy), pack2x16float(value.zw)); }
fn unpack(value: Packed) -> half4 { return vec4f(unpack2x16float(value.x), unpack2x16float(value.y)); }
#endif

var<workgroup> loaded: array<Packed, WINDOW_TEXELS>;
var<workgroup> sharpened: array<Packed, WINDOW_TEXELS>;
var<workgroup> ellipses: array<Packed, WINDOW_TEXELS>;

// In input texels, whose centres are at whole numbers.
fn input_position(pixel: vec2u) -> vec2f {
    return (vec2f(pixel) + 0.5) * params.scale - 0.5;
}

fn load(index: u32, window_origin: vec2f) {
    let row = u32((f32(index) + 0.5) / f32(params.window.x));
    let texel = vec2i(window_origin) + vec2i(vec2u(index - row * params.window.x, row));
    let value = textureLoad(color, params.input.xy + clamp(texel, vec2i(0), params.input.zw - 1), 0);
    loaded[index] = pack(vec4f(to_perceptual(value.rgb), valid_alpha(value.a)));
}

fn loaded_color(index: u32) -> vec3f {
    return vec3f(unpack(loaded[index]).rgb);
}

fn prepare(index: u32) {
    let center = vec4f(unpack(loaded[index]));
    let around = Cross(center.rgb, loaded_color(index - 1u), loaded_color(index + 1u),
                       loaded_color(index - params.window.x), loaded_color(index + params.window.x));
    let added = params.gain * sharpening(around, params.sharpness, params.denoise != 0u);
    sharpened[index] = pack(vec4f(center.rgb + added, center.a));
    ellipses[index] = pack(vec4f(ellipse(around), 0.0));
}

fn tap(index: u32) -> half4 {
    return unpack(sharpened[index]);
}

fn ellipse_between(index: u32, t: half) -> half3 {
    return mix(unpack(ellipses[index]).xyz, unpack(ellipses[index + 1u]).xyz, t);
}

fn weighted(first: u32, second: u32, weights: half2) -> half4 {
    return tap(first) * weights.x + tap(second) * weights.y;
}

// The taps, by row, with `position` among the middle four:
//       . .      above
//     . . . .    upper
//     . . . .    lower
//       . .      below
fn upsample(position: vec2f) -> vec4f {
    let upper = u32(position.y) * params.window.x + u32(position.x);
    let lower = upper + params.window.x;
    let above = upper - params.window.x;
    let below = lower + params.window.x;
    let t = half2(fract(position));
    let form = mix(ellipse_between(upper, t.x), ellipse_between(lower, t.x), t.y);

    let inner = half2(0.0, 1.0) - t.x;
    let outer = half2(-1.0, 2.0) - t.x;
    let w_above = tap_weights(form, inner, -1.0 - t.y);
    let w_upper = tap_weights(form, inner, -t.y);
    let w_upper_outer = tap_weights(form, outer, -t.y);
    let w_lower = tap_weights(form, inner, 1.0 - t.y);
    let w_lower_outer = tap_weights(form, outer, 1.0 - t.y);
    let w_below = tap_weights(form, inner, 2.0 - t.y);

    let total = w_above + w_below + w_upper_outer + w_lower_outer + w_upper + w_lower;
    let sum = weighted(above, above + 1u, w_above) + weighted(below, below + 1u, w_below) +
              weighted(upper - 1u, upper + 2u, w_upper_outer) + weighted(lower - 1u, lower + 2u, w_lower_outer) +
              weighted(upper, upper + 1u, w_upper) + weighted(lower, lower + 1u, w_lower);

    let low = min(min(tap(upper), tap(upper + 1u)), min(tap(lower), tap(lower + 1u)));
    let high = max(max(tap(upper), tap(upper + 1u)), max(tap(lower), tap(lower + 1u)));
    return vec4f(min(max(sum * (1.0 / (total.x + total.y)), low), high));
}

@compute @workgroup_size(TILE_WIDTH, THREAD_ROWS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    let tile_origin = group.xy * vec2u(TILE_WIDTH, params.tile_height);
    let window_origin = floor(input_position(tile_origin)) - f32(MARGIN);
    let texels = params.window.x * params.window.y;

    for (var index = thread; index < texels; index += THREADS) { load(index, window_origin); }
    workgroupBarrier();
    // Rows wrap into one another, which spoils only the first and last column. No tap lands there.
    for (var index = params.window.x + thread; index < texels - params.window.x; index += THREADS) { prepare(index); }
    workgroupBarrier();

    let tile_end = min(tile_origin.y + params.tile_height, u32(params.output.w));
    for (var pixel = tile_origin + local.xy; pixel.y < tile_end && pixel.x < u32(params.output.z); pixel.y += THREAD_ROWS) {
        let value = upsample(max(input_position(pixel) - window_origin, vec2f(f32(MARGIN))));
        textureStore(output, params.output.xy + vec2i(pixel), vec4f(from_perceptual(value.rgb), value.a));
    }
}

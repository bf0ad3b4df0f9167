// Sharpens and upsamples in one pass. A workgroup loads the window of input texels under its tile of the output,
// sharpens and analyses each texel once, and then filters the tile's pixels from workgroup memory.
#include "gpu/unfiltered.wgsl"
#include "upscale/spatial/easu.wgsl"

struct Params {
    input: vec4i,
    output: vec4i,
    scale: vec2f,  // input texels per output pixel
    window_width: u32,
    rows_per_thread: u32,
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
const WINDOW_TEXELS = 4u * THREADS;  // two arrays of them fill WebGPU's 16 KiB
const MARGIN = 2.0;                  // one texel for the outer taps, and one for their neighbours
const FIRST_ROW = -1;                // at ratio 2, pixel rows then come in pairs that share a cell
const TIE_BREAK = 0.001;             // keeps rounding from choosing the cell of a pixel on a texel's centre

#if F16
alias Packed = vec4h;
fn pack(value: half4) -> Packed { return value; }
fn unpack(value: Packed) -> half4 { return value; }
#else
alias Packed = vec2u;
fn pack(value: half4) -> Packed { return vec2u(pack2x16float(value.xy), pack2x16float(value.zw)); }
fn unpack(value: Packed) -> half4 { return vec4f(unpack2x16float(value.x), unpack2x16float(value.y)); }
#endif

var<workgroup> taps: array<Packed, WINDOW_TEXELS>;
var<workgroup> scratch: array<Packed, WINDOW_TEXELS>;  // the texels as loaded, and later their ellipses

// Returns the texel's alpha, for which the scratch array has no room.
fn load(index: u32, window_origin: vec2i) -> f32 {
    let row = u32((f32(index) + 0.5) / f32(params.window_width));
    let texel = window_origin + vec2i(vec2u(index - row * params.window_width, row));
    let value = textureLoad(color, params.input.xy + clamp(texel, vec2i(0), params.input.zw - 1), 0);
    scratch[index] = pack(half4(to_perceptual(value.rgb)));
    return valid_alpha(value.a);
}

// Neighbours wrap around, which spoils only the window's rim. No tap lands there.
fn scratch_at(index: u32) -> half4 {
    return unpack(scratch[index % WINDOW_TEXELS]);
}

// Stores the sharpened texel, and returns its ellipse.
fn prepare(index: u32, alpha: f32) -> Packed {
    let around = Cross(scratch_at(index), scratch_at(index - 1u), scratch_at(index + 1u),
                       scratch_at(index - params.window_width), scratch_at(index + params.window_width));
    let added = sharpening(around, params.sharpness, params.denoise != 0u);
    taps[index] = pack(half4(vec4f(vec3f(around.center.rgb) + params.gain * added, alpha)));
    return pack(half4(vec4f(ellipse(around), 0.0)));
}

// Each thread takes four texels, written out so that their loads overlap.
fn fill_window(thread: u32, origin: vec2i) {
    let i = thread + THREADS * vec4u(0u, 1u, 2u, 3u);
    let alpha = vec4f(load(i.x, origin), load(i.y, origin), load(i.z, origin), load(i.w, origin));
    workgroupBarrier();
    let ellipses = array(prepare(i.x, alpha.x), prepare(i.y, alpha.y), prepare(i.z, alpha.z), prepare(i.w, alpha.w));
    workgroupBarrier();
    scratch[i.x] = ellipses[0];
    scratch[i.y] = ellipses[1];
    scratch[i.z] = ellipses[2];
    scratch[i.w] = ellipses[3];
    workgroupBarrier();
}

fn tap_pair(left: u32, right: u32) -> TapPair {
    return TapPair(unpack(taps[left]), unpack(taps[right]));
}

fn ellipse_between(left: u32, t: half) -> half3 {
    return mix(unpack(scratch[left]).xyz, unpack(scratch[left + 1u]).xyz, t);
}

fn load_cell(upper: u32, t: half) -> Cell {
    let above = upper - params.window_width;
    let lower = upper + params.window_width;
    let below = lower + params.window_width;
    let top = tap_pair(upper, upper + 1u);
    let bottom = tap_pair(lower, lower + 1u);
    let form = ellipse_between(upper, t);
    return Cell(tap_pair(above, above + 1u), top, tap_pair(upper - 1u, upper + 2u),
                bottom, tap_pair(lower - 1u, lower + 2u), tap_pair(below, below + 1u),
                min(min(top.left, top.right), min(bottom.left, bottom.right)),
                max(max(top.left, top.right), max(bottom.left, bottom.right)),
                form, ellipse_between(lower, t) - form);
}

// Walks down a column of pixels from `position` in the window, and loads taps only on entering a new cell.
fn upsample_column(first: vec2i, position: vec2f) {
    let end = min(first.y + i32(params.rows_per_thread), params.output.w);
    var corner = (u32(position.y) - 1u) * params.window_width + u32(position.x);
    var t = fract(position) + vec2f(0.0, 1.0);  // as if just leaving the cell above
    var cell: Cell;
    for (var y = first.y; y < end; y++) {
        if t.y >= 1.0 {
            t.y -= 1.0;
            corner += params.window_width;
            cell = load_cell(corner, half(t.x));
        }
        let value = vec4f(upsample(cell, half2(t)));
        let pixel = params.output.xy + vec2i(first.x, y);
        if y >= 0 { textureStore(output, pixel, vec4f(from_perceptual(value.rgb), value.a)); }
        t.y += params.scale.y;
    }
}

@compute @workgroup_size(TILE_WIDTH, THREAD_ROWS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    let tile = vec2i(group.xy * vec2u(TILE_WIDTH, THREAD_ROWS * params.rows_per_thread)) + vec2i(0, FIRST_ROW);
    // In input texels, whose centres are at whole numbers.
    let tile_position = (vec2f(tile) + 0.5) * params.scale + (TIE_BREAK - 0.5);
    let window_origin = floor(tile_position) - MARGIN;
    fill_window(thread, vec2i(window_origin));

    let offset = vec2i(local.xy * vec2u(1u, params.rows_per_thread));
    if tile.x + offset.x < params.output.z {
        upsample_column(tile + offset, (tile_position - window_origin) + vec2f(offset) * params.scale);
    }
}

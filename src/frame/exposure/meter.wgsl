// The log-average luminance of a sparse set of pixels, and one step of adaptation towards it.
#include "gpu/unfiltered.wgsl"
#include "shading/color.wgsl"

struct Params {
    viewport: vec4i,
    pre_exposure_stops: f32,
    share_to_bright: f32,  // of the remaining change, made up in this frame
    share_to_dark: f32,
    is_reset: u32,
}

struct Eye {
    adapted_stops: f32,  // log2 of the luminance that maps to middle grey
    has_seen_light: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var color: texture_unfiltered;
@group(0) @binding(2) var<storage, read_write> eye: Eye;
@group(0) @binding(3) var exposure: texture_storage_2d<r32float, write>;

const THREADS = 256u;
const MIDDLE_GREY = 0.18;
const DARKEST = 1e-20;
// Integer sums are the same in any order.
const STEPS_PER_STOP = 1024.0;

var<workgroup> total_steps: atomic<i32>;
var<workgroup> total_lit: atomic<i32>;
var<workgroup> total_excess: atomic<i32>;  // steps above the mean

// Point `index` of Roberts' R2 sequence, which no grid or stripe in the picture lines up with: its log luminance in
// steps and 1, or two zeros where there is no light.
fn meter(index: u32) -> vec2i {
    let uv = vec2f((index * vec2u(3242174889u, 2447445414u)) >> vec2u(16u)) / 65536.0;
    let pixel = params.viewport.xy + vec2i(uv * vec2f(params.viewport.zw));
    let luminance = luma(sanitize(textureLoad(color, pixel, 0).rgb));
    let steps = i32(round(log2(max(luminance, DARKEST)) * STEPS_PER_STOP));
    return select(vec2i(0), vec2i(steps, 1), luminance > DARKEST);
}

// Where much of a picture is far brighter than its mean, as a pool of lamplight is, the eye closes further so that this
// part is not burnt out. Ordinary contrast, and sources of a few percent of the picture, change nothing.
fn glare_stops(mean_excess_stops: f32) -> f32 {
    return 3.0 * max(mean_excess_stops - 0.5, 0.0);
}

fn adapt(lit: i32, steps: i32, excess: i32) {
    if params.is_reset != 0u { eye.has_seen_light = 0u; }
    if lit == 0 { return; }

    let means = vec2f(vec2i(steps, excess)) / (f32(lit) * STEPS_PER_STOP);
    let measured = means.x + glare_stops(means.y) - params.pre_exposure_stops;
    let share = select(params.share_to_dark, params.share_to_bright, measured > eye.adapted_stops);
    let adapted = select(measured, mix(eye.adapted_stops, measured, share), eye.has_seen_light != 0u);
    eye = Eye(adapted, 1u);
    textureStore(exposure, vec2i(0), vec4f(MIDDLE_GREY * exp2(-clamp(adapted, -100.0, 100.0))));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        atomicStore(&total_steps, 0);
        atomicStore(&total_lit, 0);
        atomicStore(&total_excess, 0);
    }
    let first = 4u * thread;
    let samples = array(meter(first), meter(first + 1u), meter(first + 2u), meter(first + 3u));
    let steps = vec4i(samples[0].x, samples[1].x, samples[2].x, samples[3].x);
    let lit = vec4i(samples[0].y, samples[1].y, samples[2].y, samples[3].y);
    workgroupBarrier();
    atomicAdd(&total_steps, dot(steps, lit));
    atomicAdd(&total_lit, dot(lit, lit));
    workgroupBarrier();
    let mean = atomicLoad(&total_steps) / max(atomicLoad(&total_lit), 1);
    atomicAdd(&total_excess, dot(max(steps - mean, vec4i(0)), lit));
    workgroupBarrier();
    if thread == 0u { adapt(atomicLoad(&total_lit), atomicLoad(&total_steps), atomicLoad(&total_excess)); }
}

// What is known of a quad before any choice is made, and how it is put to the network.
#include "upscale/temporal/filters.wgsl"
#include "upscale/temporal/ghosts.wgsl"
#include "upscale/temporal/history.wgsl"

// All zero when there is no history.
struct Past {
    history: History,
    memory: half4,
    on_screen: half4,  // per pixel
    motion: vec2f,     // in output pixels
    blur: f32,         // 0 to 0.5: what resampling costs
    slip: f32,
    occluder_speed: f32,
}

// For the quad's two pixels along one axis, from the first one's previous centre.
fn within(position: f32, size: i32) -> vec2f {
    let middle = 0.5 * f32(size);
    return step(abs(position - middle + vec2f(0.0, 1.0)), vec2f(middle));
}

// `pixel` is the input pixel nearest to the quad's centre.
fn load_past(corner: vec2i, pixel: vec2i, moved: Motion) -> Past {
    var past: Past;
#if HAS_HISTORY
    let steps = motion_steps(moved.pixels);
    past.occluder_speed = occluder_speed(claims[claimed_cell(params.grid, pixel, steps)], steps);
    past.slip = f32(moved.slip) / 3.0;
    past.motion = moved.pixels * params.ratio;

    let previous = vec2f(corner) + 0.5 + past.motion;
    let fraction = fract(past.motion);
    past.blur = dot(fraction, 1.0 - fraction);
    let size = params.output_viewport.zw;
    past.on_screen = half4(within(previous.x, size.x).xyxy * within(previous.y, size.y).xxyy);
    past.history = load_history(previous * params.output_texel, fraction);
    past.memory = half4(textureSampleLevel(memory, linear_clamp, (previous + 0.5) * params.memory_texel, 0.0));
#endif
    return past;
}

// Of the 3x3 samples.
struct Statistics {
    lowest: half4,
    highest: half4,
    mean_residual: vec4f,  // with the mean reactivity
    residual_magnitude: f32,
    far_residual: f32,
}

fn load_statistics(slot: u32) -> Statistics {
    let samples = samples_around(slot);
    let residuals = residuals_around(slot);
    let magnitudes = vec2f(block_magnitude(residuals));
    let mean = vec4f(vec3f(block_sum(residuals).xyz), magnitudes.y) / 9.0;
    return Statistics(block_min(samples), block_max(samples), mean, magnitudes.x / 9.0, far_residual(slot));
}

struct Evidence {
    features: array<half4, 6>,
    per_contrast: f32,  // features are relative to the local contrast, so they hold at any brightness
    edge: f32,          // 0 to 1: that contrast, against the brightness
    luma_floor: f32,    // below it, a pixel is ringing
    verdict: Verdict,
}

fn min_of(v: vec4f) -> f32 { return min(min(v.x, v.y), min(v.z, v.w)); }
fn max_of(v: vec4f) -> f32 { return max(max(v.x, v.y), max(v.z, v.w)); }

fn weigh_evidence(past: Past, now: Statistics) -> Evidence {
    let lowest = vec3f(now.lowest.xyz);
    let highest = vec3f(now.highest.xyz);
    let range = highest - lowest;
    let old_darkest = min_of(vec4f(past.history.color.luma));
    let old_brightest = max_of(vec4f(past.history.color.luma));
    let brightest = max(highest.z, old_brightest);
    let span = brightest - min(lowest.z, old_darkest);
    let per_contrast = 1.0 / (span + 0.5 * (range.x + range.y) + 0.03 * abs(brightest) + VISIBLE_CONTRAST);
    let edge = span / (abs(brightest) + span + VISIBLE_CONTRAST);

    let chroma = past.history.color.chroma;
    let old_chroma = 0.25 * vec2f((chroma[0] + chroma[1]) + (chroma[2] + chroma[3]));
    // Grey is always in range: a dark wire has none of the sky's colour, and is no ghost for that.
    let distance = max(vec3f(old_chroma, old_brightest) - vec3f(max(highest.xy, vec2f(0.0)), highest.z),
                       vec3f(min(lowest.xy, vec2f(0.0)), lowest.z) - vec3f(old_chroma, old_darkest));
    let residual = now.mean_residual;
    let color_residual = abs(residual.x) + abs(residual.y);
    let stray = Straying(distance, range, color_residual, abs(brightest));
    let speed = length(past.motion);
    let verdict = judge(f32(past.memory.x), stray, past.slip, speed, params.ratio.x);

    let drifts = clamp(vec2f(residual.z, now.far_residual) * per_contrast, vec2f(-1.0), vec2f(1.0));
    let off_screen = 1.0 - f32(past.on_screen.x) * f32(past.on_screen.w);
    let hidden = max(saturate(0.75 * past.occluder_speed - 0.1875), off_screen);
    let confidence = vec2f(past.history.confidence.xy + past.history.confidence.zw);
    let features = array<half4, 6>(
        half4(per_contrast * vec4f(range.z, old_brightest - old_darkest, old_brightest - highest.z,
                                   lowest.z - old_darkest)),
        half4(vec4f(drifts, edge, saturate(0.05 * per_contrast))),
        half4(saturate(per_contrast * vec4f(abs(residual.z), now.residual_magnitude,
                                            0.5 * abs(residual.z + now.far_residual), color_residual))),
        half4(vec4f(speed / (speed + 2.0), saturate(16.0 * speed), 2.0 * past.blur, params.inverse_ratio.x)),
        half4(vec4f(hidden, past.slip, residual.w, 4.0 / (4.0 + confidence.x + confidence.y))),
        half4(half(encode_doubt(verdict.doubt)), past.memory.yzw));
    // History may hold dark detail that the samples missed, but not beside a highlight, where ringing would feed on it.
    let undershoot = min(lowest.z, past.history.darkest) * min(0.5 + 0.25 * brightest, 0.95);
    let brightest_beside = brightest - 4.0 * min_of(vec4f(past.history.detail.luma));
    let luma_floor = max(undershoot, min(0.95 * lowest.z, 0.05 * brightest_beside));
    return Evidence(features, per_contrast, edge, luma_floor, verdict);
}

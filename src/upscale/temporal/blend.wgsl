// Joins history and this frame's samples, as the network chooses.
#include "upscale/temporal/evidence.wgsl"
#include "upscale/temporal/network.wgsl"

// The falloff at which a sample's weights add up to about 1 over the output's pixels.
const UNIT_FALLOFF = 4.7;
// The network's four memories follow it at these rates.
const MEMORY_RATES = half4(1.0, 0.5, 0.25, 0.125);

// This frame's samples at the quad's pixels.
struct Current {
    spatial: Quad,   // smooth enough to stand alone
    nearest: Quad,   // narrowly filtered, to be accumulated
    residual: Quad,  // likewise. Its fourth channel is alpha
    weight: half4,
    alpha: half4,
}

// `offsets` are the distances of the quad's two columns (xy) and two rows (zw) from the middle sample, in input pixels.
fn filter_current(slot: u32, offsets: vec4f, falloff: half) -> Current {
    let samples = samples_around(slot);
    let residuals = residuals_around(slot);
    let wide = Filter(spline_taps(half2(offsets.xy)), spline_taps(half2(offsets.zw)));
    let across = gaussian_taps(offsets.xy, params.ratio.x, f32(falloff));
    let down = gaussian_taps(offsets.zw, params.ratio.y, f32(falloff));
    let narrow = Filter(across.taps, down.taps);
    let weight = (across.total * (falloff * (1.0 / UNIT_FALLOFF))).xyxy * down.total.xxyy;

    // As a difference from the middle sample, so that opaque stays exactly 1.
    let middle = residuals.middle[1];
    let row = mat3x4(middle, middle, middle);
    let alpha = filtered(Block(residuals.top - row, residuals.middle - row, residuals.bottom - row), wide)[3];
    return Current(filtered(samples, wide), filtered(samples, narrow), filtered(residuals, narrow), weight,
                   saturate4(middle.w + alpha));
}

// One channel of what is blended.
struct Ingredients {
    old: half4,
    stray: half4,  // what would bring `old` into the samples' range
    spatial: half4,
    nearest: half4,
    residual: half4,
}

fn in_sample_range(values: half4, channel: i32, e: Evidence) -> half4 {
    return clamp(values, half4(e.lowest[channel]), half4(e.highest[channel]));
}

// A change of light shifts the mean and scales the detail, so history need not be thrown away for it.
fn ingredients(channel: i32, history: mat3x4<half>, current: Current, e: Evidence, relight: half) -> Ingredients {
    let old_mean = e.mean_sample - e.mean_residual;
    let level = max(old_mean.x, 0.0) + VISIBLE_CONTRAST;
    let growth = relight * clamp(e.mean_residual.x / level, -1.0, 2.0);
    let shift = relight * e.mean_residual[channel];
    let old = history[channel] + (growth * history[channel] + (shift - growth * old_mean[channel]));
    return Ingredients(old, in_sample_range(old, channel, e) - old, in_sample_range(current.spatial[channel], channel, e),
                       current.nearest[channel], current.residual[channel] - shift);
}

fn pixel_features(luma: Ingredients, detail: half4, weight: half4, e: Evidence) -> PixelFeatures {
    let agreement = relative(luma.residual, e) * relative(detail, e);
    return PixelFeatures(mat4x4(weight, 1.0 / (1.0 + e.soft_history[3]), relative_size(luma.nearest - luma.old, e),
                                relative_size(luma.spatial - luma.old, e)),
                         mat4x4(relative_size(luma.residual, e), relative_size(luma.stray, e),
                                relative_size(0.25 * detail, e), agreement));
}

struct Shares {
    keep: half4,
    clip: half4,
    gain: half4,
    back_project: half4,
}

fn blend_channel(in: Ingredients, shares: Shares) -> half4 {
    let old = in.old + shares.clip * in.stray;
    let prior = old + (1.0 - shares.keep) * (in.spatial - old);
    let correction = in.nearest - prior;
    return prior + shares.gain * (correction + shares.back_project * (in.residual - correction));
}

struct Blended {
    history: Quad,
    shown: mat3x4<half>,
    alpha: half4,
    memory: half4,
    // For the debug views:
    stability: half4,
    shading_change: half4,
}

fn blend(corner: vec2i, offsets: vec4f, e: Evidence, choices: QuadChoices) -> Blended {
    let sharp = load_sharp_history(e.previous_uv, e.fraction, choices.history_shape, e.soft_history);
    let current = filter_current(e.slot, offsets, choices.falloff);
    let luma = ingredients(0, sharp.color, current, e, choices.relight);
    let pixels = choose_for_pixels(pixel_features(luma, sharp.detail[0], current.weight, e), choices);

    // Whatever the network says, history is dropped where it cannot be right. A mask of 1 asks for the spatial picture
    // alone, which does not show the jitter.
    let was_visible = saturate1(2.0 - half(e.occluder_speed) * (1.0 / 1.5));
    let is_steady = saturate1(10.0 - 10.0 * e.highest.w);
    let keep = pixels.keep * e.on_screen * (was_visible * is_steady);
    let weight = current.weight * pixels.trust * (2.0 * is_steady);
    let confidence = e.soft_history[3] * keep * pixels.retain + weight;
    let shares = Shares(keep, pixels.clip, weight / (confidence + choices.spatial_weight), keep * choices.back_project);

    var out: Blended;
    out.history = Quad(blend_channel(luma, shares),
                       blend_channel(ingredients(1, sharp.color, current, e, choices.relight), shares),
                       blend_channel(ingredients(2, sharp.color, current, e, choices.relight), shares),
                       min(confidence, half4(half(params.max_confidence))));
    out.memory = mix(e.memory, choices.memory, MEMORY_RATES);

    // Sharpening takes its detail from the history that was kept, and eases off at strong edges, which would ring.
    let sharpness = half(params.sharpness) * saturate1(1.0 - 0.8 * e.span / (abs(e.brightest) + VISIBLE_CONTRAST));
    let amount = (0.25 * choices.deblur + 0.5 * sharpness) * keep * (1.0 - pixels.clip);
    out.shown = mat3x4(max(out.history[0] + amount * sharp.detail[0], 0.5 * out.history[0]),
                       out.history[1] + amount * sharp.detail[1], out.history[2] + amount * sharp.detail[2]);

    out.alpha = current.alpha;
#if ACCUMULATE_ALPHA
    let alphas = residuals_around(e.slot);
    let lowest = half4(block_min(alphas).w);
    let highest = half4(block_max(alphas).w);
    let old = half4(load_alpha_history(corner, e.motion));
    let alpha = Ingredients(old, clamp(old, lowest, highest) - old, current.alpha, current.residual[3], half4(0.0));
    out.alpha = clamp(blend_channel(alpha, Shares(keep, half4(1.0), shares.gain, half4(0.0))), lowest, highest);
#endif
    out.stability = relative_size(4.0 * luma.stray, e) * keep * (1.0 - pixels.clip);
    out.shading_change = max(1.0 - pixels.keep, half4(choices.relight));
    return out;
}

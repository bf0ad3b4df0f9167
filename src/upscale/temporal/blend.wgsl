// Joins history and this frame's samples, as the network chooses.
#include "upscale/temporal/evidence.wgsl"
#include "upscale/temporal/network.wgsl"

// Of 2^-(x^2 + y^2). Over the output's pixels, a sample's weights add up to 1.
const GAUSSIAN_AREA = 4.532;
// Memory holds doubt, and three values that follow the network at these rates.
const MEMORY_RATES = half4(1.0, 0.5, 0.25, 0.125);

// This frame's samples at the quad's pixels.
struct Current {
    spatial: Filtered,   // smooth enough to stand alone, with alpha
    nearest: Filtered,   // narrowly filtered, to be accumulated
    residual: Filtered,  // likewise, with reactivity
    weight: half4,
}

// `offsets` are the distances of the quad's two columns (xy) and two rows (zw) from the middle sample, in input pixels.
fn filter_current(slot: u32, offsets: vec4f, choices: QuadChoices) -> Current {
    let variance = half(choices.variance);
    let wide = Filter(parabolic_taps(half2(offsets.xy), variance), parabolic_taps(half2(offsets.zw), variance));
    let across = gaussian_taps(offsets.xy, params.ratio.x * choices.narrowness);
    let down = gaussian_taps(offsets.zw, params.ratio.y * choices.narrowness);
    let narrow = Filter(across.taps, down.taps);
    let weight = (across.total * (choices.narrowness * choices.narrowness / GAUSSIAN_AREA)).xyxy * down.total.xxyy;
    let samples = samples_around(slot);
    return Current(filtered(samples, wide), filtered(samples, narrow), filtered(residuals_around(slot), narrow),
                   half4(weight));
}

fn relative(values: half4, per_contrast: half) -> half4 {
    return clamp(values * per_contrast, half4(-1.0), half4(1.0));
}

fn relative_size(values: half4, per_contrast: half) -> half4 {
    return saturate4(abs(values) * per_contrast);
}

struct Blended {
    history: Colors,
    confidence: half4,
    memory: half4,
    shown: Colors,
    alpha: half4,
    // For the debug views:
    stability: half4,
    shading_change: half4,
}

fn blend(corner: vec2i, past: Past, current: Current, now: Statistics, evidence: Evidence,
         choices: QuadChoices) -> Blended {
    // A change of light shifts the mean and scales the detail, so history need not be thrown away for it.
    let level = max(0.5 * (f32(now.lowest.z) + f32(now.highest.z)) - now.mean_residual.z, 0.0) + VISIBLE_CONTRAST;
    let growth = choices.relight * clamp(now.mean_residual.z / level, -1.0, 1.0);
    let shift = uniform_colors(half4(choices.relight * now.mean_residual));
    let detail = past.history.detail;
    let old = add_scaled(plus(past.history.color, shift), half4(half(growth + choices.crispen * past.blur)), detail);
    let residual = minus(current.residual.color, shift);
    let stray = minus(clamped(old, now.lowest, now.highest), old);

    let scale = half(evidence.per_contrast);
    let youth = 1.0 / (1.0 + past.history.confidence);
    let features = PixelFeatures(
        mat4x4(current.weight, youth, past.history.confidence_detail * youth, current.residual.fourth),
        mat4x4(relative_size(current.nearest.color.luma - old.luma, scale), relative_size(residual.luma, scale),
               relative_size(stray.luma, scale), relative(residual.luma, scale) * relative(4.0 * detail.luma, scale)));
#if HAS_HISTORY
    let pixels = choose_for_pixels(features, choices);
#else
    let pixels = PixelChoices(half4(0.0), half4(0.0), half4(0.0), half4(0.5));
#endif

    // Whatever the network says, history is dropped where it cannot be right. A mask near 1 asks for the spatial
    // picture alone, which does not show the jitter.
    let was_visible = half(saturate(2.0 - past.occluder_speed / 1.5));
    let is_steady = saturate4(4.0 - 4.125 * current.residual.fourth);
    let is_ghost = half(evidence.verdict.is_ghost);
    let clip = max(pixels.clip, half4(is_ghost));
    let keep = pixels.keep * past.on_screen * was_visible * is_steady;
    let weight = 2.0 * current.weight * pixels.trust * is_steady;
    let confidence = fma(past.history.confidence * keep, pixels.retain, weight);
    let gain = weight / (confidence + half(choices.spatial_weight));
    let suspicion = max(evidence.verdict.is_ghost, evidence.verdict.has_ghost_color);
    let residual_gain = gain * keep * half(choices.back_project * (1.0 - suspicion));

    let chroma_clip = half(max(choices.chroma_clip, evidence.verdict.has_ghost_color));
    var clipped = add_scaled(old, max(clip, half4(chroma_clip)), stray);
    clipped.luma = fma(clip, stray.luma, old.luma);
    let prior = add_scaled(clipped, 1.0 - keep, minus(current.spatial.color, clipped));
    let accumulated = add_scaled(prior, gain - residual_gain, minus(current.nearest.color, prior));
    let corrected = add_scaled(accumulated, residual_gain, residual);

    // Sharpening takes its detail from the history that was kept, and eases off at strong edges.
    let wanted = half(2.0 * params.sharpness * saturate(1.0 - 1.6 * evidence.edge));
    let strength = fma(half4(wanted), 1.0 - relative_size(detail.luma, scale), half4(half(choices.deblur)));
    let sharpening = strength * keep * (1.0 - clip);

    // Where either picture rings, both move towards the samples: raising luma alone leaves a coloured fringe.
    let darker = min(corrected.luma, fma(sharpening, detail.luma, corrected.luma));
    let lack = max(half(evidence.luma_floor) - darker, half4(0.0));
    let rescue = saturate4(lack / max(current.nearest.color.luma - darker, half4(1e-4)));

    var out: Blended;
    out.history = add_scaled(corrected, rescue, minus(current.nearest.color, corrected));
    out.shown = add_scaled(out.history, sharpening - sharpening * rescue, detail);
    out.confidence = min(confidence, half4(half(params.max_confidence)));
    out.memory = fma(half4(evidence.features[5].x, choices.memory.yzw) - past.memory, MEMORY_RATES, past.memory);

    var alpha = current.spatial.fourth;
#if ACCUMULATE_ALPHA
    let old_alpha = clamp(half4(load_alpha_history(corner, past.motion)), now.lowest.wwww, now.highest.wwww);
    alpha = mix(mix(alpha, old_alpha, keep), current.nearest.fourth, gain);
#endif
    out.alpha = clamp(alpha, now.lowest.wwww, now.highest.wwww);
    out.stability = relative_size(4.0 * stray.luma, scale) * keep * (1.0 - clip);
    out.shading_change = max(1.0 - pixels.keep, half4(half(choices.relight)));
    return out;
}

// Joins history and this frame's samples, as the network chooses.
#include "upscale/temporal/evidence.wgsl"
#include "upscale/temporal/network.wgsl"

// The falloff at which a sample's weights add up to about 1 over the output's pixels.
const UNIT_FALLOFF = 4.7;
// The network's four memories follow it at these rates.
const MEMORY_RATES = half4(1.0, 0.5, 0.25, 0.125);

struct Blended {
    color: mat3x4<half>,
    alpha: half4,
    confidence: half4,
    memory: half4,
    // For the debug views:
    stability: half4,
    shading_change: half4,
}

// A change of light scales detail and shifts the mean, so history need not be thrown away for it.
fn relit(channel: half4, mean_sample: half, mean_residual: half, growth: half, amount: half) -> half4 {
    return channel + amount * mean_residual + (amount * growth) * (channel - (mean_sample - mean_residual));
}

fn relight(old: mat3x4<half>, e: Evidence, amount: half) -> mat3x4<half> {
    let level = max(e.mean_sample.x - e.mean_residual.x, 0.0) + e.noise_floor;
    let growth = clamp(e.mean_residual.x, -level, 2.0 * level) / level;
    return mat3x4(relit(old[0], e.mean_sample.x, e.mean_residual.x, growth, amount),
                  relit(old[1], e.mean_sample.y, e.mean_residual.y, growth, amount),
                  relit(old[2], e.mean_sample.z, e.mean_residual.z, growth, amount));
}

fn in_sample_range(values: half4, channel: i32, e: Evidence) -> half4 {
    return clamp(values, half4(e.lowest[channel]), half4(e.highest[channel]));
}

// One channel of everything that is blended.
struct Ingredients {
    old: half4,
    spatial: half4,
    nearest: half4,
    residual: half4,
}

struct Shares {
    keep: half4,
    gain: half4,
    back_project: half4,
}

fn blend_channel(in: Ingredients, shares: Shares) -> half4 {
    let prior = in.spatial + shares.keep * (in.old - in.spatial);
    let correction = in.nearest - prior;
    return prior + shares.gain * (correction + shares.back_project * (in.residual - correction));
}

// `offsets` are the distances of the quad's two columns (xy) and two rows (zw) from the middle sample, in input pixels.
fn blend(corner: vec2i, offsets: vec4f, e: Evidence, space: WorkingSpace) -> Blended {
    let choices = choose_for_quad(quad_features(e));
    let sharp = load_sharp_history(corner, e.motion, choices.history_shape, e.soft_history, space);
    let old = relight(sharp, e, choices.relight);

    let wide = filtered(e.samples, Filter(parabolic_taps(half2(offsets.xy), choices.variance),
                                          parabolic_taps(half2(offsets.zw), choices.variance)));
    let across = gaussian_taps(offsets.xy, params.ratio.x, choices.falloff);
    let down = gaussian_taps(offsets.zw, params.ratio.y, choices.falloff);
    let nearest = filtered(e.samples, Filter(across.taps, down.taps));
    let residual = filtered(e.residuals, Filter(across.taps, down.taps));
    // A mask of 1 asks for the spatial picture alone, which does not show the jitter.
    let is_steady = saturate1(10.0 - 10.0 * e.highest.w);
    let weight = (across.total * (is_steady * half(choices.falloff / UNIT_FALLOFF))).xyxy * down.total.xxyy;

    let spatial_luma = in_sample_range(wide[0], 0, e);
    let luma_residual = residual[0] - choices.relight * e.mean_residual.x;
    let stray = in_sample_range(old[0], 0, e) - old[0];
    let detail = sharp[0] - e.soft_working[0];
    let pixels = choose_for_pixels(
        PixelValues(mat4x4(weight, 1.0 / (1.0 + e.confidence), relative(nearest[0] - old[0], e), relative(spatial_luma - old[0], e)),
                    mat4x4(relative(luma_residual, e), abs(relative(luma_residual, e)), abs(relative(stray, e)), relative(detail, e))),
        choices.head_bias);

    // Whatever the network says, history is dropped where it cannot be right.
    let was_visible = saturate1(2.0 - half(e.occluder_speed) / 1.5);
    let keep = pixels.keep * e.on_screen * (was_visible * is_steady);
    let confidence = e.confidence * keep * pixels.retain + weight;
    let shares = Shares(keep, weight / (confidence + choices.spatial_weight), keep * choices.back_project);

    var out: Blended;
    out.color[0] = blend_channel(Ingredients(old[0] + pixels.clip * stray + pixels.detail * detail, spatial_luma, nearest[0], luma_residual), shares);
    out.color[1] = blend_channel(chroma(1, old, wide, nearest, residual, pixels.clip, choices.relight, e), shares);
    out.color[2] = blend_channel(chroma(2, old, wide, nearest, residual, pixels.clip, choices.relight, e), shares);
    out.confidence = min(confidence, half4(half(params.max_confidence)));
    out.memory = mix(e.memory, choices.memory, MEMORY_RATES);

    let lowest_alpha = half4(block_min(e.residuals).w);
    let highest_alpha = half4(block_max(e.residuals).w);
    let smooth_taps = Filter(parabolic_taps(half2(offsets.xy), 0.25), parabolic_taps(half2(offsets.zw), 0.25));
    out.alpha = clamp(filtered(e.residuals, smooth_taps)[3], lowest_alpha, highest_alpha);
#if ACCUMULATE_ALPHA
    let old_alpha = clamp(half4(load_alpha_history(corner, e.motion)), lowest_alpha, highest_alpha);
    out.alpha = blend_channel(Ingredients(old_alpha, out.alpha, residual[3], half4(0.0)), Shares(keep, shares.gain, half4(0.0)));
#endif
    out.stability = saturate4(4.0 * abs(relative(stray, e))) * keep * (1.0 - pixels.clip);
    out.shading_change = max(1.0 - pixels.keep, half4(choices.relight));
    return out;
}

fn chroma(channel: i32, old: mat3x4<half>, wide: Quad, nearest: Quad, residual: Quad, clip: half4, relight: half, e: Evidence) -> Ingredients {
    return Ingredients(old[channel] + clip * (in_sample_range(old[channel], channel, e) - old[channel]),
                       in_sample_range(wide[channel], channel, e), nearest[channel],
                       residual[channel] - relight * e.mean_residual[channel]);
}

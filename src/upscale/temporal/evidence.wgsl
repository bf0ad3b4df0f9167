// What is known of a quad before any choice is made, and how it is put to the network.
#include "upscale/temporal/history.wgsl"

struct Evidence {
    slot: u32,      // of the middle sample, in the tile
    lowest: half4,  // of the 3x3 samples
    highest: half4,
    mean_sample: half4,
    mean_residual: half4,
    residual_magnitude: half,
    ring_residual: half,

    motion: vec2f,  // in output pixels
    previous_uv: vec2f,
    fraction: half2,
    slip: half,
    occluder_speed: f32,
    on_screen: half4,  // per pixel: 1 where there is history to read

    soft_history: Quad,  // with confidence
    memory: half4,

    brightest: half,  // luma of samples and history together
    span: half,
    per_contrast: half,  // features are relative to the local contrast, so they hold at any brightness
}

fn min_of(v: half4) -> half { return min(min(v.x, v.y), min(v.z, v.w)); }
fn max_of(v: half4) -> half { return max(max(v.x, v.y), max(v.z, v.w)); }

// For the quad's two pixels along one axis, from the first one's previous centre.
fn within(position: f32, size: i32) -> half2 {
    let centres = position + vec2f(0.0, 1.0);
    return half2(step(abs(centres - 0.5 * f32(size)), vec2f(0.5 * f32(size))));
}

// `pixel` is the input pixel nearest to the quad's centre, and `slot` its place in the tile.
fn gather_evidence(corner: vec2i, pixel: vec2i, slot: u32) -> Evidence {
    var e: Evidence;
    let moved = unpack_motion(textureLoad(motion, pixel, 0).r);
    let steps = motion_steps(moved.pixels);
    e.motion = moved.pixels * params.ratio;
    e.fraction = half2(fract(e.motion));
    e.slip = half(moved.slip) * (1.0 / 3.0);
    e.occluder_speed = occluder_speed(claims[claimed_cell(params.grid, pixel, steps)], steps);

    let previous = vec2f(corner) + 0.5 + e.motion;
    let across = within(previous.x, params.output_viewport.z) * half(params.has_history);
    e.on_screen = across.xyxy * within(previous.y, params.output_viewport.w).xxyy;
    e.previous_uv = previous * params.output_texel;
    e.soft_history = transpose(load_soft_history(e.previous_uv));
    e.soft_history[3] *= e.on_screen;
    let remembered = textureSampleLevel(memory, linear_clamp, (previous + 0.5) * params.memory_texel, 0.0);
    e.memory = half4(remembered) * min_of(e.on_screen);

    let samples = samples_around(slot);
    let residuals = residuals_around(slot);
    e.slot = slot;
    e.lowest = block_min(samples);
    e.highest = block_max(samples);
    e.mean_sample = block_mean(samples);
    e.mean_residual = block_mean(residuals);
    e.residual_magnitude = mean_luma_magnitude(residuals);
    e.ring_residual = ring_residual(slot);

    e.brightest = max(e.highest.x, max_of(e.soft_history[0]));
    e.span = e.brightest - min(e.lowest.x, min_of(e.soft_history[0]));
    let range = e.highest - e.lowest;
    e.per_contrast = 1.0 / (e.span + 0.5 * (range.y + range.z) + 0.03 * abs(e.brightest) + VISIBLE_CONTRAST);
    return e;
}

fn relative(values: half4, e: Evidence) -> half4 {
    return clamp(values * e.per_contrast, half4(-1.0), half4(1.0));
}

fn relative_size(values: half4, e: Evidence) -> half4 {
    return saturate4(abs(values) * e.per_contrast);
}

fn quad_features(e: Evidence) -> array<half4, 6> {
    let old = e.soft_history;
    let old_darkest = min_of(old[0]);
    let old_brightest = max_of(old[0]);
    let old_chroma = half2(dot(old[1], half4(0.25)), dot(old[2], half4(0.25)));
    let stray_chroma = abs(old_chroma - clamp(old_chroma, e.lowest.yz, e.highest.yz));
    let residual = e.mean_residual;
    let speed = half(min(length(e.motion), 1000.0));
    let hidden = max(saturate1(0.75 * half(e.occluder_speed) - 0.1875), 1.0 - min_of(e.on_screen));
    return array(
        e.per_contrast * (half4(e.highest.x, old_brightest, old_brightest, e.lowest.x) -
                          half4(e.lowest.x, old_darkest, e.highest.x, old_darkest)),
        half4(relative(half4(residual.x, e.ring_residual, 0.0, 0.0), e).xy,
              e.span / (abs(e.brightest) + e.span + VISIBLE_CONTRAST), e.per_contrast / (e.per_contrast + 20.0)),
        relative_size(half4(residual.x, e.residual_magnitude, 0.5 * (residual.x + e.ring_residual),
                            abs(residual.y) + abs(residual.z) + stray_chroma.x + stray_chroma.y), e),
        half4(speed / (speed + 2.0), min(16.0 * speed, 1.0), 2.0 * dot(e.fraction, 1.0 - e.fraction),
              half(params.inverse_ratio.x)),
        half4(hidden, e.slip, e.highest.w, 1.0 / (1.0 + dot(old[3], half4(0.25)))),
        e.memory);
}

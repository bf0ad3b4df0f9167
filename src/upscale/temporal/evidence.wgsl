// What is known of a quad before any choice is made, and how it is put to the network.
#include "upscale/temporal/history.wgsl"

struct Evidence {
    samples: Block,
    residuals: Block,
    lowest: half4,  // of the samples
    highest: half4,
    mean_sample: half4,
    mean_residual: half4,
    ring_residual: half,

    motion: vec2f,  // in output pixels
    slip: half,
    occluder_speed: f32,
    on_screen: half4,  // per pixel: 1 where there is history to read

    soft_history: mat4x4f,
    soft_working: mat3x4<half>,
    confidence: half4,
    memory: half4,

    darkest: half,  // luma of samples and history together
    brightest: half,
    per_contrast: half,  // features are relative to the local contrast, so they hold at any brightness
    noise_floor: half,
}

fn min_of(v: half4) -> half { return min(min(v.x, v.y), min(v.z, v.w)); }
fn max_of(v: half4) -> half { return max(max(v.x, v.y), max(v.z, v.w)); }

// For the quad's two pixels along one axis, from the first one's previous centre.
fn within(position: f32, size: i32) -> half2 {
    let centres = position + vec2f(0.0, 1.0);
    return half2(step(abs(centres - 0.5 * f32(size)), vec2f(0.5 * f32(size))));
}

// `pixel` is the input pixel nearest to the quad's centre, and `slot` its place in the tile.
fn gather_evidence(corner: vec2i, pixel: vec2i, slot: i32, space: WorkingSpace) -> Evidence {
    var e: Evidence;
    let moved = unpack_motion(textureLoad(motion, pixel, 0).r);
    let steps = motion_steps(moved.pixels);
    e.motion = moved.pixels * params.ratio;
    e.slip = half(moved.slip) * (1.0 / 3.0);
    e.occluder_speed = occluder_speed(claims[claimed_cell(params.grid, pixel, steps)], steps);

    let previous = vec2f(corner) + 0.5 + e.motion;
    let across = within(previous.x, params.output_viewport.z) * half(params.has_history);
    e.on_screen = across.xyxy * within(previous.y, params.output_viewport.w).xxyy;
    let soft = load_soft_history(previous * params.output_texel);
    e.soft_history = soft;
    e.soft_working = history_quad(space, soft[0].rgb, soft[1].rgb, soft[2].rgb, soft[3].rgb);
    e.confidence = half4(transpose(soft)[3]) * e.on_screen;
    e.memory = half4(textureSampleLevel(memory, linear_clamp, (previous + 0.5) * params.memory_texel, 0.0)) * min_of(e.on_screen);

    e.samples = samples_around(slot);
    e.residuals = residuals_around(slot);
    e.lowest = block_min(e.samples);
    e.highest = block_max(e.samples);
    e.mean_sample = block_mean(e.samples);
    e.mean_residual = block_mean(e.residuals);
    e.ring_residual = ring_residual(slot);

    e.darkest = min(e.lowest.x, min_of(e.soft_working[0]));
    e.brightest = max(e.highest.x, max_of(e.soft_working[0]));
    e.noise_floor = half(max(VISIBLE_CONTRAST * space.unit, 1e-4));
    let range = e.highest - e.lowest;
    e.per_contrast = 1.0 / (e.brightest - e.darkest + 0.5 * (range.y + range.z) + 0.03 * e.brightest + e.noise_floor);
    return e;
}

fn relative(values: half4, e: Evidence) -> half4 {
    let limit = half4(2.0 / max(e.per_contrast, 1.0 / 16384.0));
    return clamp(values, -limit, limit) * e.per_contrast;
}

fn quad_features(e: Evidence) -> array<half4, 6> {
    let old_darkest = min_of(e.soft_working[0]);
    let old_brightest = max_of(e.soft_working[0]);
    let old_chroma = half2(dot(e.soft_working[1], half4(0.25)), dot(e.soft_working[2], half4(0.25)));
    let stray_chroma = abs(old_chroma - clamp(old_chroma, e.lowest.yz, e.highest.yz));
    let residual = e.mean_residual;

    let speed = half(min(length(e.motion), 1000.0));
    let fraction = half2(fract(e.motion));
    let occluder = half(e.occluder_speed);
    return array(
        e.per_contrast * half4(e.highest.x - e.lowest.x, old_brightest - old_darkest, old_brightest - e.highest.x,
                               e.lowest.x - old_darkest),
        relative(half4(residual.x, abs(residual.x), mean_luma_magnitude(e.residuals), e.ring_residual), e),
        half4(relative(half4(abs(0.5 * (residual.x + e.ring_residual)), abs(residual.y) + abs(residual.z),
                             stray_chroma.x + stray_chroma.y, 0.0), e).xyz,
              (e.brightest - e.darkest) / (e.brightest + e.noise_floor)),
        half4(speed / (speed + 2.0), min(16.0 * speed, 1.0), 2.0 * dot(fraction, 1.0 - fraction), half(params.inverse_ratio.x)),
        half4(max(saturate1(0.75 * occluder - 0.1875), 1.0 - min_of(e.on_screen)), e.slip, e.highest.w,
              1.0 / (1.0 + dot(e.confidence, half4(0.25)))),
        e.memory);
}

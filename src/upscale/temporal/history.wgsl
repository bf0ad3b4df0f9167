// Reads last frame's picture under a quad. Its four pixels share one motion, and so their weights and most texels.
#include "upscale/temporal/filters.wgsl"

// Bilinear history, in linear colour with confidence, for each pixel.
fn load_soft_history(uv: vec2f) -> mat4x4f {
    return mat4x4f(textureSampleLevel(history, linear_clamp, uv, 0.0),
                   textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(1, 0)),
                   textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(0, 1)),
                   textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(1, 1)));
}

fn history_to_working(space: WorkingSpace, texel: vec3f) -> half3 {
    return half3(to_working(space, min(texel * params.history_scale, vec3f(HALF_MAX))));
}

fn history_quad(space: WorkingSpace, a: vec3f, b: vec3f, c: vec3f, d: vec3f) -> mat3x4<half> {
    return transpose(mat4x3(history_to_working(space, a), history_to_working(space, b), history_to_working(space, c),
                            history_to_working(space, d)));
}

// Linear interpolation plus three corrections, whose amounts are `shape`: one sharpens, one keeps fine detail from
// lagging behind the motion, and one shifts. Catmull-Rom is (1, 1, 0).
fn cubic_weights(fraction: f32, shape: vec3f) -> vec4f {
    let even = 0.25 * fraction * (1.0 - fraction);
    let odd = even * (1.0 - 2.0 * fraction);
    return vec4f(0.0, 1.0 - fraction, fraction, 0.0) + even * shape.x * vec4f(-1.0, 1.0, 1.0, -1.0) +
           odd * shape.y * vec4f(-1.0, 3.0, -3.0, 1.0) + odd * shape.z * vec4f(0.0, -1.0, 1.0, 0.0);
}

// Five texels from `uv` on, filtered for the left and the right pixel.
fn history_row(uv: vec2f, row: f32, weights: vec4f) -> mat2x3f {
    let start = vec2f(uv.x, uv.y + row * params.output_texel.y);
    let a = textureSampleLevel(history, nearest_clamp, start, 0.0, vec2i(-1, 0)).rgb;
    let b = textureSampleLevel(history, nearest_clamp, start, 0.0).rgb;
    let c = textureSampleLevel(history, nearest_clamp, start, 0.0, vec2i(1, 0)).rgb;
    let d = textureSampleLevel(history, nearest_clamp, start, 0.0, vec2i(2, 0)).rgb;
    let e = textureSampleLevel(history, nearest_clamp, start, 0.0, vec2i(3, 0)).rgb;
    return mat2x3f(mat4x3f(a, b, c, d) * weights, mat4x3f(b, c, d, e) * weights);
}

// Cubic history in working colour. Half of the bilinear value is its floor, or a highlight would get a black ring.
fn load_sharp_history(corner: vec2i, motion: vec2f, shape: vec3f, soft: mat4x4f, space: WorkingSpace) -> mat3x4<half> {
    let whole = floor(motion);
    let uv = (vec2f(corner) + whole + 0.5) * params.output_texel;
    let across = cubic_weights(motion.x - whole.x, shape);
    let down = cubic_weights(motion.y - whole.y, shape);
    let a = history_row(uv, -1.0, across);
    let b = history_row(uv, 0.0, across);
    let c = history_row(uv, 1.0, across);
    let d = history_row(uv, 2.0, across);
    let e = history_row(uv, 3.0, across);
    let upper = a * down[0] + b * down[1] + c * down[2] + d * down[3];
    let lower = b * down[0] + c * down[1] + d * down[2] + e * down[3];
    return history_quad(space, max(upper[0], 0.5 * soft[0].rgb), max(upper[1], 0.5 * soft[1].rgb),
                        max(lower[0], 0.5 * soft[2].rgb), max(lower[1], 0.5 * soft[3].rgb));
}

#if ACCUMULATE_ALPHA
// r32float cannot be filtered. `uv` is the middle of the four texels.
fn bilinear_alpha(uv: vec2f, fraction: vec2f) -> f32 {
    let texels = textureGather(0, alpha_history, nearest_clamp, uv);
    let columns = mix(texels.wz, texels.xy, fraction.y);
    return mix(columns.x, columns.y, fraction.x);
}

fn load_alpha_history(corner: vec2i, motion: vec2f) -> vec4f {
    let first = (vec2f(corner) + floor(motion) + 1.0) * params.output_texel;
    let second = first + params.output_texel;
    let fraction = fract(motion);
    return vec4f(bilinear_alpha(first, fraction), bilinear_alpha(vec2f(second.x, first.y), fraction),
                 bilinear_alpha(vec2f(first.x, second.y), fraction), bilinear_alpha(second, fraction));
}
#endif

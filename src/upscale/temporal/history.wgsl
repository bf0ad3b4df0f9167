// Reads last frame's picture under a quad. Its four pixels share one motion, and so their weights and most taps.
//
// Every tap is bilinear, and differences between them undo the blur of that. With the second difference alone this
// is Catmull-Rom; the third keeps fine detail from lagging behind slow motion, and the fourth keeps more of it.
#include "upscale/temporal/filters.wgsl"

// A column for each of the quad's pixels.
fn load_soft_history(uv: vec2f) -> mat4x4<half> {
    return mat4x4(half4(textureSampleLevel(history, linear_clamp, uv, 0.0)),
                  half4(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(1, 0))),
                  half4(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(0, 1))),
                  half4(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(1, 1))));
}

// The weights at -2, -1, 1 and 2 along one axis. `shape`, 0 to 1, gives the amounts of the three differences.
fn resampling_taps(fraction: half, shape: half3) -> half4 {
    let blur = fraction * (1.0 - fraction);
    let second = blur * shape.x;
    let third = blur * (1.0 - 2.0 * fraction) * shape.y;
    let fourth = blur * (shape.z - 0.25);
    return second * half4(0.0, -1.0, -1.0, 0.0) + third * half4(0.25, -0.5, 0.5, -0.25) +
           fourth * (half4(1.0, -4.0, -4.0, 1.0) / 3.0);
}

// The two taps before and the two after a pair of the quad's pixels.
fn row_taps(uv: vec2f) -> mat4x3<half> {
    return mat4x3(half3(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(-2, 0)).rgb),
                  half3(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(-1, 0)).rgb),
                  half3(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(2, 0)).rgb),
                  half3(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(3, 0)).rgb));
}

fn column_taps(uv: vec2f) -> mat4x3<half> {
    return mat4x3(half3(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(0, -2)).rgb),
                  half3(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(0, -1)).rgb),
                  half3(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(0, 2)).rgb),
                  half3(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(0, 3)).rgb));
}

// For a pair of pixels along one axis.
struct Differences {
    correction: mat2x3<half>,
    detail: mat2x3<half>,  // twice the pixel, minus its two neighbours
}

fn differences(first: half3, second: half3, outer: mat4x3<half>, weights: half4) -> Differences {
    let step = second - first;
    let before = outer[1] - first;
    let after = outer[2] - second;
    return Differences(mat2x3(mat4x3(outer[0] - first, before, step, outer[2] - first) * weights,
                              mat4x3(outer[1] - second, -step, after, outer[3] - second) * weights),
                       mat2x3(-step - before, step - after));
}

// Both have a column for each channel.
struct SharpHistory {
    color: mat3x4<half>,
    detail: mat3x4<half>,  // four times the pixel, minus its four neighbours
}

fn sum_by_channel(top: mat2x3<half>, bottom: mat2x3<half>, left: mat2x3<half>, right: mat2x3<half>) -> mat3x4<half> {
    return transpose(mat4x3(top[0] + left[0], top[1] + right[0], bottom[0] + left[1], bottom[1] + right[1]));
}

fn load_sharp_history(uv: vec2f, fraction: half2, shape: half3, soft: Quad) -> SharpHistory {
    let across = resampling_taps(fraction.x, shape);
    let down = resampling_taps(fraction.y, shape);
    let channels = mat3x4(soft[0], soft[1], soft[2]);
    let pixels = transpose(channels);
    let top = differences(pixels[0], pixels[1], row_taps(uv), across);
    let bottom = differences(pixels[2], pixels[3], row_taps(uv + vec2f(0.0, params.output_texel.y)), across);
    let left = differences(pixels[0], pixels[2], column_taps(uv), down);
    let right = differences(pixels[1], pixels[3], column_taps(uv + vec2f(params.output_texel.x, 0.0)), down);
    var color = channels + sum_by_channel(top.correction, bottom.correction, left.correction, right.correction);
    color[0] = max(color[0], 0.5 * soft[0]);  // or a highlight would get a black ring
    return SharpHistory(color, sum_by_channel(top.detail, bottom.detail, left.detail, right.detail));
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

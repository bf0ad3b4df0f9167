// Reads last frame's picture under a quad. Its four pixels share one motion, and so their weights and most taps.
//
// Every tap is bilinear, and differences between them undo the blur of that. With the second difference alone this
// is Catmull-Rom; the third keeps fine detail from lagging behind slow motion, and the fourth keeps more of it.
#include "upscale/temporal/bindings.wgsl"
#include "upscale/temporal/quad.wgsl"
#include "upscale/temporal/weights.wgsl"

// The weights at -2, -1, 1 and 2 along one axis. They stay out of the pixel's own, so their sum is subtracted from it.
fn resampling_taps(fraction: f32) -> vec4f {
    let even = HISTORY_SHAPE[0] * vec4f(0.0, -1.0, -1.0, 0.0) + HISTORY_SHAPE[2] * vec4f(1.0, -4.0, -4.0, 1.0);
    let odd = HISTORY_SHAPE[1] * vec4f(1.0, -2.0, 2.0, -1.0);
    return fraction * (1.0 - fraction) * (even + (1.0 - 2.0 * fraction) * odd);
}

fn load_quad_taps(uv: vec2f) -> mat4x4<half> {
    return mat4x4(half4(textureSampleLevel(history, linear_clamp, uv, 0.0)),
                  half4(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(1, 0))),
                  half4(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(0, 1))),
                  half4(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(1, 1))));
}

// The two taps before and the two after a pair of the quad's pixels.
fn load_row_taps(uv: vec2f) -> mat4x4<half> {
    return mat4x4(half4(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(-2, 0))),
                  half4(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(-1, 0))),
                  half4(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(2, 0))),
                  half4(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(3, 0))));
}

fn load_column_taps(uv: vec2f) -> mat4x4<half> {
    return mat4x4(half4(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(0, -2))),
                  half4(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(0, -1))),
                  half4(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(0, 2))),
                  half4(textureSampleLevel(history, linear_clamp, uv, 0.0, vec2i(0, 3))));
}

// Each gives a pixel's neighbours at -2, -1, 1 and 2.
fn around_first(outer: mat4x4<half>, second: half4) -> mat4x4<half> {
    return mat4x4(outer[0], outer[1], second, outer[2]);
}

fn around_second(outer: mat4x4<half>, first: half4) -> mat4x4<half> {
    return mat4x4(outer[1], first, outer[2], outer[3]);
}

struct Resampling {
    across: half4,
    down: half4,
    own: half,
}

struct Resampled {
    texel: half4,
    detail: half4,  // the pixel, minus the mean of its four neighbours
}

fn resample(own: half4, row: mat4x4<half>, column: mat4x4<half>, weights: Resampling) -> Resampled {
    let correction = add_product(add_product(own * weights.own, row, weights.across), column, weights.down);
    return Resampled(own + correction, fma((row[1] + row[2]) + (column[1] + column[2]), half4(-0.25), own));
}

struct History {
    color: Colors,
    detail: Colors,
    confidence: half4,
    confidence_detail: half4,  // above 0 where samples have lately landed
    darkest: f32,              // the least luma before any sharpening
}

fn load_history(uv: vec2f, fraction: vec2f) -> History {
    let across = resampling_taps(fraction.x);
    let down = resampling_taps(fraction.y);
    let weights = Resampling(half4(across), half4(down), half(-dot(across + down, vec4f(1.0))));
    let own = load_quad_taps(uv);
    let top = load_row_taps(uv);
    let bottom = load_row_taps(uv + vec2f(0.0, params.output_texel.y));
    let left = load_column_taps(uv);
    let right = load_column_taps(uv + vec2f(params.output_texel.x, 0.0));
    let a = resample(own[0], around_first(top, own[1]), around_first(left, own[2]), weights);
    let b = resample(own[1], around_second(top, own[0]), around_first(right, own[3]), weights);
    let c = resample(own[2], around_first(bottom, own[3]), around_second(left, own[0]), weights);
    let d = resample(own[3], around_second(bottom, own[2]), around_second(right, own[1]), weights);

    let texels = mat4x4(a.texel, b.texel, c.texel, d.texel);
    let details = mat4x4(a.detail, b.detail, c.detail, d.detail);
    let darkest = min(min(f32(own[0].z), f32(own[1].z)), min(f32(own[2].z), f32(own[3].z)));
    return History(colors_of(texels), colors_of(details), max(transpose(texels)[3], half4(0.0)),
                   transpose(details)[3], darkest);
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

// Spatial filters work on perceptually even values: the square roots of linear colour, or display values as they are.
#include "shading/color.wgsl"

#variant ENCODING hdr linear display
#variant FORMAT rgba16float rgba32float rgba8unorm

#if ENCODING == hdr
const BRIGHTEST = 1e8;  // its root fits a half float, with room for overshoot
#else
const BRIGHTEST = 1.0;
#endif

// The fourth component is a brightness that counts every channel, so that no edge is missed.
fn to_perceptual(color: vec3f) -> vec4f {
    var value = min(sanitize(color), vec3f(BRIGHTEST));
#if ENCODING != display
    value = sqrt(value);
#endif
    return vec4f(value, dot(value, vec3f(0.25, 0.5, 0.25)));
}

fn from_perceptual(value: vec3f) -> vec3f {
#if ENCODING == display
    return value;
#else
#if FORMAT == rgba16float
    return min(value * value, vec3f(HALF_MAX));
#else
    return value * value;
#endif
#endif
}

fn valid_alpha(alpha: f32) -> f32 {
    return saturate(sanitize(vec3f(alpha)).x);
}

// Edge-adaptive spatial upsampling, after AMD's FidelityFX Super Resolution 1: twelve taps under an elliptical,
// Lanczos-like kernel that lies along edges, clamped to the four nearest taps so that it cannot ring.
//
// It departs from the original in two ways, which move work from each output pixel to each input texel. The ellipse is
// found per texel, as a quadratic form that can be interpolated. And the kernel is a cubic of that form.
#include "gpu/half.wgsl"
#include "upscale/sharpen/rcas.wgsl"

// Fitted by training/spatial.py. The form is 1 where the kernel ends.
const ROUND = 0.454;          // its x^2 and y^2 terms where there is no edge
const WIDENING = 0.324;       // taken off both on an edge
const ACROSS = 0.124;         // put back along the gradient
const SHEAR = 0.668;          // its xy term on a diagonal gradient
const DIAGONAL = 0.145;       // put back on both there
const ZERO_CROSSING = 0.634;  // of the kernel, in 1 - form

// The terms of x^2, xy and y^2 in the kernel's form, for offsets in texels.
fn ellipse(c: Cross) -> vec3f {
    let steps = vec4f(brightness(c.right), brightness(c.down), brightness(c.left), brightness(c.up)) -
                brightness(c.center);
    let gradient = steps.xy - steps.zw;
    // x + z is 1 on a ramp, and 0 on a ridge, whose fine detail needs the small, round kernel.
    let edge = gradient.xxy * gradient.xyy / (2.0 * dot(steps, steps) + TINY);
    let both = ROUND - WIDENING * (edge.x + edge.z) + DIAGONAL * abs(edge.y);
    return vec3f(both + ACROSS * edge.x, SHEAR * edge.y, both + ACROSS * edge.z);
}

// The weights of two taps on one row, at offsets `x` and `y` from the pixel.
fn tap_weights(form: half3, x: half2, y: half) -> half2 {
    let inside = clamp((1.0 - form.z * y * y) - (form.x * x + form.y * y) * x, half2(0.0), half2(1.0));  // naga fails on saturate(f16)
    return inside * inside * (inside - ZERO_CROSSING);
}

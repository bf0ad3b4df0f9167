// Edge-adaptive spatial upsampling, after AMD's FidelityFX Super Resolution 1: twelve taps under an elliptical,
// Lanczos-like kernel that lies along edges, clamped to the four nearest taps so that it cannot ring.
//
// It departs from the original in two ways, which move work from each output pixel to each input texel. The ellipse is
// found per texel, as a quadratic form that can be interpolated. And the kernel is a cubic of that form.
#include "gpu/half.wgsl"
#include "upscale/sharpen/rcas.wgsl"

alias Perceptual = half4;

// Fitted by training/spatial_kernel.py. The form is 1 where the kernel ends.
const ROUND = 0.423;          // its x^2 and y^2 terms where there is no edge
const WIDENING = 0.315;       // taken off both on an edge
const ACROSS = 0.123;         // put back along the gradient
const SHEAR = 0.715;          // its xy term on a diagonal gradient
const DIAGONAL = 0.202;       // put back on both there
const ZERO_CROSSING = 0.651;  // of the kernel, in 1 - form

// The terms of x^2, xy and y^2 in the kernel's form, for offsets in texels.
fn ellipse(c: Cross) -> vec3f {
    let steps = vec4f(half4(c.right.w, c.down.w, c.left.w, c.up.w) - c.center.w);
    let gradient = steps.xy - steps.zw;
    // x + z is 1 on a ramp, and 0 on a ridge, whose fine detail needs the small, round kernel.
    let edge = gradient.xxy * gradient.xyy / (2.0 * dot(steps, steps) + TINY);
    let both = ROUND - WIDENING * (edge.x + edge.z) + DIAGONAL * abs(edge.y);
    return vec3f(both + ACROSS * edge.x, SHEAR * edge.y, both + ACROSS * edge.z);
}

// What the pixels in one column between two rows of texels have in common. They lie among the four inner taps:
//       . .      above
//     . . . .    upper
//     . . . .    lower
//       . .      below
struct Cell {
    above: TapPair,
    upper_inner: TapPair,
    upper_outer: TapPair,
    lower_inner: TapPair,
    lower_outer: TapPair,
    below: TapPair,
    low: half4,  // the range of the inner taps
    high: half4,
    form: half3,  // on the upper row, and its change down to the lower
    form_step: half3,
}

struct TapPair {
    left: half4,
    right: half4,
}

// Two weights at once, from 1 - form.
fn kernel(inside: half2) -> half2 {
    let clipped = max(inside, half2(0.0));
    return clipped * clipped * (inside - ZERO_CROSSING);
}

fn add_taps(sum: half4, taps: TapPair, weights: half2) -> half4 {
    return sum + taps.left * weights.x + taps.right * weights.y;
}

// `t` runs from the upper left inner tap to the lower right.
fn upsample(cell: Cell, t: half2) -> half4 {
    let form = cell.form + cell.form_step * t.y;
    let inner_x = half2(0.0, 1.0) - t.x;
    let outer_x = half2(-1.0, 2.0) - t.x;
    let y = half4(-1.0, 0.0, 1.0, 2.0) - t.y;
    let by_row = 1.0 - form.z * y * y;
    let inner = form.x * inner_x;
    let outer = form.x * outer_x;

    let above = kernel(by_row[0] - (inner + form.y * y[0]) * inner_x);
    let upper_inner = kernel(by_row[1] - (inner + form.y * y[1]) * inner_x);
    let upper_outer = kernel(by_row[1] - (outer + form.y * y[1]) * outer_x);
    let lower_inner = kernel(by_row[2] - (inner + form.y * y[2]) * inner_x);
    let lower_outer = kernel(by_row[2] - (outer + form.y * y[2]) * outer_x);
    let below = kernel(by_row[3] - (inner + form.y * y[3]) * inner_x);
    let total = above + below + upper_outer + lower_outer + upper_inner + lower_inner;

    // Small weights first, to lose least to rounding.
    var sum = cell.above.left * above.x + cell.above.right * above.y;
    sum = add_taps(sum, cell.below, below);
    sum = add_taps(sum, cell.upper_outer, upper_outer);
    sum = add_taps(sum, cell.lower_outer, lower_outer);
    sum = add_taps(sum, cell.upper_inner, upper_inner);
    sum = add_taps(sum, cell.lower_inner, lower_inner);
    return min(max(sum * (1.0 / (total.x + total.y)), cell.low), cell.high);
}

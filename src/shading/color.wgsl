// Colour is linear Rec. 709 unless a name says otherwise.

const HALF_MAX = 65504.0;
const FLOAT_INFINITY_BITS = 0x7f800000u;

fn luma(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

fn max_channel(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn linear_to_srgb(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3f(0.0031308));
}

fn srgb_to_linear(encoded: vec3f) -> vec3f {
    return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045));
}

// A compiler may assume that floats are finite and drop `x != x`, so these test the bits.

// NaN, infinite and negative channels become 0: as integers, all of them are at least the bits of infinity.
fn sanitize(color: vec3f) -> vec3f {
    return select(vec3f(0.0), color, bitcast<vec3u>(color) < vec3u(FLOAT_INFINITY_BITS));
}

// NaN and infinite channels become 0; negative ones are kept.
fn finite_or_zero(color: vec3f) -> vec3f {
    let exponent = bitcast<vec3u>(color) & vec3u(FLOAT_INFINITY_BITS);
    return select(color, vec3f(0.0), exponent == vec3u(FLOAT_INFINITY_BITS));
}

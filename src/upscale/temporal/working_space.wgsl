// Samples are compared and blended as exposed YCoCg. It is close to linear, as a pixel's true average is, up to a knee
// far above white; from there it grows as a square root, so that a spark cannot swamp its neighbours or a half float.
#include "gpu/half.wgsl"
#include "shading/color.wgsl"

const KNEE = 16.0;
const VISIBLE_CONTRAST = 0.004;

struct WorkingSpace {
    scale: f32,         // from pre-exposed colour
    inverse_knee: f32,  // in pre-exposed colour
    unit: f32,          // an exposed value of 1
}

// Past an exposure of 1 the scale grows more slowly, so that HALF_MAX never maps above 8200.
fn working_space(exposure: f32) -> WorkingSpace {
    let unit = 8.0 * min(1.0, inverseSqrt(exposure));
    return WorkingSpace(exposure * unit, exposure / KNEE, unit);
}

fn compression(space: WorkingSpace, linear: vec3f) -> f32 {
    return space.scale * inverseSqrt(1.0 + max_channel(linear) * space.inverse_knee);
}

fn to_ycocg(rgb: vec3f) -> vec3f {
    let red_and_blue = 0.25 * (rgb.r + rgb.b);
    return vec3f(0.5 * rgb.g + red_and_blue, 0.5 * (rgb.r - rgb.b), 0.5 * rgb.g - red_and_blue);
}

fn to_working(space: WorkingSpace, linear: vec3f) -> vec3f {
    return to_ycocg(linear) * compression(space, linear);
}

fn to_linear(space: WorkingSpace, working: half3) -> vec3f {
    let ycocg = vec3f(working);
    let red_and_blue = ycocg.x - ycocg.z;
    let rgb = max(vec3f(red_and_blue + ycocg.y, ycocg.x + ycocg.z, red_and_blue - ycocg.y), vec3f(0.0));
    let unscale = 1.0 / space.scale;
    let excess = max_channel(rgb) * (0.5 * unscale * space.inverse_knee);
    return min(rgb * (unscale * (excess + sqrt(1.0 + excess * excess))), vec3f(HALF_MAX));
}

// Samples are compared, blended and kept as exposed YCoCg. It is close to linear, as a pixel's true average is, up to
// a knee far above white. From there it grows as a square root, so a spark cannot swamp its neighbours or a half float.
#include "gpu/half.wgsl"
#include "shading/color.wgsl"

const KNEE = 16.0;
const BRIGHTEST = 1e6;  // 4000 in working colour
const VISIBLE_CONTRAST = 0.004;

// As a share of BRIGHTEST, because clamping to [0, 1] is free.
fn expose(linear: vec3f, exposure: f32) -> vec3f {
    return saturate(linear * (exposure / BRIGHTEST));
}

fn to_working(share: vec3f) -> vec3f {
    let rgb = share * (BRIGHTEST * inverseSqrt(1.0 + max_channel(share) * (BRIGHTEST / KNEE)));
    let red_and_blue = 0.25 * (rgb.r + rgb.b);
    return vec3f(0.5 * rgb.g + red_and_blue, 0.5 * (rgb.r - rgb.b), 0.5 * rgb.g - red_and_blue);
}

fn to_exposed(working: half3) -> vec3f {
    let red_and_blue = working.x - working.z;
    let rgb = vec3f(max(half3(red_and_blue + working.y, working.x + working.z, red_and_blue - working.y), half3(0.0)));
    let excess = max_channel(rgb) * (0.5 / KNEE);
    return rgb * (excess + sqrt(1.0 + excess * excess));
}

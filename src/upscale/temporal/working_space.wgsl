// Samples are compared, blended and kept as exposed (Co, Cg, Y). That is close to linear, as a pixel's true average is,
// up to a knee far above white. From there it grows as a square root, so a spark cannot swamp its neighbours or a half.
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
    let red_and_blue = 0.25 * (share.r + share.b);
    let color = vec3f(0.5 * (share.r - share.b), 0.5 * share.g - red_and_blue, 0.5 * share.g + red_and_blue);
    return color * (BRIGHTEST * inverseSqrt(1.0 + color.z * (BRIGHTEST / KNEE)));
}

// Exposed colour times `scale`, from 0 to `ceiling`.
fn from_working(working: vec3f, scale: f32, ceiling: f32) -> vec3f {
    let excess = working.z * (0.5 / KNEE);
    let red_and_blue = working.z - working.y;
    let rgb = vec3f(red_and_blue + working.x, working.z + working.y, red_and_blue - working.x);
    return ceiling * saturate(rgb * ((scale / ceiling) * (excess + sqrt(1.0 + excess * excess))));
}

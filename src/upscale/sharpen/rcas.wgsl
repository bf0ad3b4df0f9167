// Robust contrast-adaptive sharpening, after AMD's FidelityFX Super Resolution 1: a pixel moves away from the mean
// of its four neighbours, by as much as cannot clip. It is written as that gain instead of a filter's negative lobe.
#include "upscale/sharpen/perceptual.wgsl"

struct Cross {
    center: vec3f,
    left: vec3f,
    right: vec3f,
    up: vec3f,
    down: vec3f,
}

const MAX_GAIN = 3.0;  // RCAS's lobe of -3/16
const TINY = 1e-20;

// 1 for a pixel that stands alone on a flat ground, and 0 on a flat area or a ramp.
fn loneliness(c: Cross, detail: vec3f) -> f32 {
    let ring = vec4f(brightness(c.left), brightness(c.right), brightness(c.up), brightness(c.down));
    let high = max(max(max(ring.x, ring.y), max(ring.z, ring.w)), brightness(c.center));
    let low = min(min(min(ring.x, ring.y), min(ring.z, ring.w)), brightness(c.center));
    return saturate(abs(brightness(detail)) / max(high - low, TINY));
}

// What sharpening adds to the centre.
fn sharpening(c: Cross, sharpness: f32, denoise: bool) -> vec3f {
    let high = max(max(max(c.left, c.right), max(c.up, c.down)), c.center);
    let low = min(min(min(c.left, c.right), min(c.up, c.down)), c.center);
#if ENCODING == hdr
    let headroom = low;  // there is no white to clip at, and this alone does not depend on exposure
#else
    let headroom = min(low, 1.0 - high);
#endif
    let inverse_gain = max(max_channel((high - low) / max(headroom, vec3f(TINY))), 1.0 / MAX_GAIN);

    let detail = c.center - 0.25 * ((c.left + c.right) + (c.up + c.down));
    var lobe_scale = sharpness;
    if denoise { lobe_scale *= 1.0 - 0.5 * loneliness(c, detail); }
    return detail * (lobe_scale / (inverse_gain + 1.0 - lobe_scale));
}

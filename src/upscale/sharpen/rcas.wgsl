// Robust contrast-adaptive sharpening, after AMD's FidelityFX Super Resolution 1: a pixel moves away from the mean
// of its four neighbours, by as much as cannot clip. It is written as that gain instead of a filter's negative lobe.
#include "upscale/sharpen/perceptual.wgsl"

// Values from to_perceptual. The shader that includes this file picks their type, Perceptual, and so their precision.
struct Cross {
    center: Perceptual,
    left: Perceptual,
    right: Perceptual,
    up: Perceptual,
    down: Perceptual,
}

const MAX_GAIN = 3.0;  // RCAS's lobe of -3/16
const TINY = 1e-20;

// What sharpening adds to the centre.
fn sharpening(c: Cross, sharpness: f32, denoise: bool) -> vec3f {
    let high = max(max(max(c.left, c.right), max(c.up, c.down)), c.center);
    let low = min(min(min(c.left, c.right), min(c.up, c.down)), c.center);
    let range = vec4f(high - low);
#if ENCODING == hdr
    let headroom = vec3f(low.rgb);  // there is no white to clip at, and this alone does not depend on exposure
#else
    let headroom = min(vec3f(low.rgb), 1.0 - vec3f(high.rgb));
#endif
    let inverse_gain = max(max_channel(range.rgb / (headroom + TINY)), 1.0 / MAX_GAIN);

    let detail = vec4f(c.center - 0.25 * ((c.left + c.right) + (c.up + c.down)));
    var lobe_scale = sharpness;
    // The ratio is 1 for a pixel that stands alone on a flat ground, and 0 on a ramp.
    if denoise { lobe_scale *= 1.0 - 0.5 * saturate(abs(detail.w) / (range.w + TINY)); }
    return detail.rgb * (lobe_scale / (inverse_gain + (1.0 - lobe_scale)));
}

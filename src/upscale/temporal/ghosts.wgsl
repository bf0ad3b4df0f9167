// Tells a ghost from a thin feature. Both are history that lies outside the range of this frame's samples, but a thin
// feature falls between the samples for a few frames at a time, and a ghost for good.
#include "upscale/temporal/working_space.wgsl"

// Above 0, doubt adds up how far history has strayed since the samples last bore it out. Below 0, it counts off the
// frames since one surface slid behind another here, which motion vectors cannot follow.
const LEAST_DOUBT = -4.0;
const MOST_DOUBT = 8.0;

fn encode_doubt(doubt: f32) -> f32 {
    return saturate((doubt - LEAST_DOUBT) / (MOST_DOUBT - LEAST_DOUBT));
}

struct Verdict {
    doubt: f32,
    is_ghost: f32,  // 0 to 1
    has_ghost_color: f32,
}

// Of history, in working colour.
struct Straying {
    distance: vec3f,  // from the samples' range
    range: vec3f,
    color_residual: f32,  // the mean over the samples, of Co and Cg together
    brightest: f32,
}

// `slip` is 0 to 1, and `speed` in output pixels a frame.
fn judge(encoded_doubt: f32, stray: Straying, slip: f32, speed: f32, ratio: f32) -> Verdict {
    let before = mix(LEAST_DOUBT, MOST_DOUBT, encoded_doubt);
    let excess = (stray.distance - 0.25 * stray.range) / (stray.brightest + 0.1 * VISIBLE_CONTRAST);
    let color_excess = max(excess.x, excess.y) - 0.006;
    let strayed = max(1.25 * (excess.z - 0.004), 4.0 * color_excess);
    // A trail is longer the faster the picture moves. A faint one may go at once, as little is lost if it was a wire.
    let least = min(0.1 + 0.8 * speed, select(1.0, 4.0, strayed < 0.1));
    let added = max(min(strayed, 1.0 + 3.0 * slip), least);
    let is_sliding = slip > 0.5;
    let settled = select(min(before + 1.0, 0.0), LEAST_DOUBT, is_sliding);
    let doubt = select(settled, max(before, 0.0) + added, strayed > 0.0);

    // A line one output pixel wide is hit at least once in this many frames.
    let patience = min(1.5 * ratio, MOST_DOUBT - 1.0);
    // A thin feature cannot put most of the samples in the wrong colour.
    let is_widespread = stray.color_residual > 0.7 * max(stray.distance.x, stray.distance.y) + 0.1 * stray.brightest;
    let is_suspect = is_sliding || before < -0.5 || is_widespread;
    return Verdict(doubt, saturate((doubt - patience) / 0.75), select(0.0, saturate(20.0 * color_excess), is_suspect));
}

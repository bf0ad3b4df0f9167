// What the solver adds up for each texel.
#include "bake/lightmap/texel.wgsl"
#include "shading/color.wgsl"

// What lies beside a texel.
const HAZARD_CUT = 1u;             // a surface may cross its square
const HAZARD_BEHIND_A_FACE = 2u;  // the back of a surface that bounds a solid is near
const HAZARD_SPLIT = 4u;           // its square may have open ground on both sides of a wall

// Its size is `sums_bytes` in chunk.hpp.
struct Sums {
    direct: vec3f,
    direct_squares: f32,
    gathered: vec3f,
    gathered_squares: f32,
    direction: vec3f,
    samples: f32,
    unbaked: vec3f,  // direct light that the renderer adds, of which only the bounce is baked
    back_faces: f32,
    nearest: f32,
    inverse_distances: f32,
    is_buried: u32,
    hazards: u32,
}

fn variance_of_mean(sum: vec3f, squares: f32, samples: f32) -> f32 {
    let mean = luma(sum) / samples;
    return max(squares / samples - mean * mean, 0.0) / max(samples - 1.0, 1.0);
}

fn estimate_from(sums: Sums) -> Estimate {
    let n = max(sums.samples, 1.0);
    return Estimate(sums.direct / n, variance_of_mean(sums.direct, sums.direct_squares, n),
                    sums.gathered / n, variance_of_mean(sums.gathered, sums.gathered_squares, n),
                    sums.direction / max(luma(sums.direct + sums.gathered), 1e-30),
                    select(sums.samples, 0.0, sums.is_buried != 0u),
                    sums.nearest, n / max(sums.inverse_distances, 1e-30));
}

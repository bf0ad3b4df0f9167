// A lightmap texel's place on a surface, and what the solver has found there.
#include "shading/packing.wgsl"

const TEXEL_WHOLE = 0x10000u;  // one plane fills its square
const TEXEL_BACK = 0x20000u;   // on the back of a double-sided surface

// Texel in texels.hpp. Both normals are snorm16x2, octahedral, and on the side that is lit.
struct Texel {
    position: vec3f,  // in scene space: inside its triangle, and lifted clear of it
    width: f32,       // on the surface, in metres
    face_normal: u32,
    normal: u32,      // interpolated from the vertices
    xy: u32,          // 16 bits each
    layer_and_flags: u32,
}

fn texel_xy(texel: Texel) -> vec2u {
    return vec2u(texel.xy & 0xffffu, texel.xy >> 16u);
}

fn texel_layer(texel: Texel) -> u32 {
    return texel.layer_and_flags & 0xffffu;
}

// How far along the face's normal the smooth surface lies above the texel, in metres: up to 256 widths.
fn texel_bulge(texel: Texel) -> f32 {
    let root = f32(texel.layer_and_flags >> 18u) / 16383.0;
    return 256.0 * texel.width * root * root;
}

// Irradiance in lux. The variances are those of the means' luma, taken as if the samples were independent.
struct Estimate {
    direct: vec3f,  // from sources that were sampled as such; it has sharp shadows, and often little noise
    direct_variance: f32,
    gathered: vec3f,  // from all else: surfaces, and an even sky
    gathered_variance: f32,
    direction: vec3f,  // the mean unit direction towards the light, weighted by luma
    samples: f32,      // 0 if the texel is buried in a solid, and must be filled from its neighbours
    nearest: f32,      // the distance to the nearest surface that any ray met
    mean_distance: f32,  // the harmonic mean over all rays
}

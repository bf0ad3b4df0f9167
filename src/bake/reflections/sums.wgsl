// What the paths through one texel of a probe's picture have found, added up.
#include "lighting/reflections/layout.wgsl"
#include "shading/color.wgsl"

const SIDE = u32(PROBE_MAP_SIDE);

struct TexelSums {
    emitted: vec3f,  // straight from lamps and the sky: it has no noise, but its edges alias
    count: f32,
    reflected: vec3f,
    squares: f32,  // of the luma of reflected light over albedo
    albedo: vec3f,
    distance: f32,
    normal: vec3f,
}

// Keeps black surfaces from dividing by zero.
const LEAST_ALBEDO = 0.02;

fn texel_of(index: u32) -> vec2i {
    return vec2i(vec2u(index % SIDE, index / SIDE));
}

// The texel may lie outside the map.
fn index_of(texel: vec2i) -> u32 {
    let inside = vec2u(fold_texel(texel, SIDE));
    return inside.y * SIDE + inside.x;
}

fn direction_through(texel_position: vec2f) -> vec3f {
    return map_direction(fold_octahedral(texel_position * (2.0 / PROBE_MAP_SIDE) - 1.0));
}

// Offset `i` of the nine in a 3x3 square.
fn neighbour(i: i32) -> vec2i {
    return vec2i(i % 3, i / 3) - 1;
}

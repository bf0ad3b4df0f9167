// Vertices and the placements of primitives, in scene space: the world, less the scene's origin.
#include "shading/sampling.wgsl"

// Vertex in geometry.hpp.
struct PackedVertex {
    position: vec3f,
    normal: u32,  // snorm16x2, octahedral
    uvs: vec4f,
    lightmap_uv: vec2f,
    tangent: u32,  // snorm8x4; zero when there is none
    color: u32,    // unorm8x4, with the square roots of red, green and blue
}

const PLACEMENT_MIRRORED = 1u;
const PLACEMENT_HAS_NORMALS = 2u;
const PLACEMENT_MOVING = 4u;
const PLACEMENT_LIGHTMAPPED = 8u;
const PLACEMENT_UNLIT = 16u;

// PlacementRecord in gpu_scene.hpp. The transforms are stored by rows.
struct Placement {
    transform: mat3x4f,
    previous_transform: mat3x4f,
    lightmap_transform: mat3x2f,
    lightmap_intensity: f32,
    flags: u32,
}

fn transform_point(rows: mat3x4f, point: vec3f) -> vec3f {
    return vec4f(point, 1.0) * rows;
}

fn transform_tangent(rows: mat3x4f, tangent: vec3f) -> vec3f {
    return direction_or(vec4f(tangent, 0.0) * rows, vec3f(0.0));
}

// The cofactors are the inverse transpose up to a factor, and exist even where a scale is 0.
fn transform_normal(rows: mat3x4f, normal: vec3f) -> vec3f {
    let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz),
                            cross(rows[0].xyz, rows[1].xyz));
    return direction_or(normal * cofactors, normal) * select(1.0, -1.0, dot(rows[0].xyz, cofactors[0]) < 0.0);
}

fn decode_vertex_color(stored: vec4f) -> vec4f {
    return vec4f(stored.rgb * stored.rgb, stored.a);
}

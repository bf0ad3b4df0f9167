// From a hit to a point on a triangle, and to the material there.
#include "gpu_scene/geometry.wgsl"
#include "gpu_scene/material.wgsl"
#include "shading/packing.wgsl"
#include "trace/texture_atlas.wgsl"
#include "trace/traversal.wgsl"

// TracedMaterial in materials.cpp.
struct TracedMaterial {
    factors: Material,
    regions: array<TextureRegion, 8>,
}

@group(0) @binding(20) var<storage> materials: array<TracedMaterial>;
@group(0) @binding(21) var pair_table: texture_2d<u32>;    // PairRecord in geometry.hpp
@group(0) @binding(22) var vertex_table: texture_2d<u32>;  // PackedVertex

// One triangle in scene space.
struct Face {
    corner: vec3f,
    edges: mat2x3f,
    normal: vec3f,  // of its front
    vertices: vec3u,
    placement: u32,
    light_trail: u32,  // the way to it in the light tree, or 0
}

// What the vertices give at a point on a face.
struct Interpolated {
    uvs: vec4f,
    color: vec4f,
    lightmap_uv: vec2f,
    tangent: vec4f,  // in the mesh's space
}

fn face_of(hit: Hit) -> Face {
    let pair = load_pair(hit.link);
    let corners = table_row(pair_table, 2u * (hit.link & LINK_INDEX));
    let owners = table_row(pair_table, 2u * (hit.link & LINK_INDEX) + 1u);
    let is_second = (hit.link & LINK_SECOND) != 0u;

    var face: Face;
    face.corner = pair.a;
    face.edges = mat2x3f(select(pair.ab, pair.ac, is_second), select(pair.ac, pair.ad, is_second));
    face.normal = direction_or(cross(face.edges[0], face.edges[1]), vec3f(0.0, 1.0, 0.0));
    face.vertices = select(corners.xyz, corners.xzw, is_second);
    face.placement = owners.x;
    face.light_trail = owners.y;
    if hit.instance != NO_LINK {
        let rows = placements[hit.instance].to_scene;
        face.corner = transform_point(rows, face.corner);
        face.edges = mat2x3f(vec4f(face.edges[0], 0.0) * rows, vec4f(face.edges[1], 0.0) * rows);
        face.normal = transform_normal(rows, face.normal);
        face.placement = hit.instance;
    }
    return face;
}

// How far from a face a ray must start, so that rounding cannot put it behind.
fn clearance(face: Face) -> f32 {
    let magnitude = abs(face.corner) + abs(face.edges[0]) + abs(face.edges[1]);
    return 0x1p-19f * dot(abs(face.normal) + 0x1p-8f, magnitude);
}

fn vertex_rows(face: Face, row: u32) -> array<vec4u, 3> {
    let first = 3u * face.vertices + row;
    return array(table_row(vertex_table, first.x), table_row(vertex_table, first.y), table_row(vertex_table, first.z));
}

fn corner_weights(weights: vec2f) -> vec3f {
    return vec3f(1.0 - weights.x - weights.y, weights);
}

fn corner_uvs(face: Face) -> mat3x4f {
    let rows = vertex_rows(face, 1u);
    return mat3x4f(bitcast<vec4f>(rows[0]), bitcast<vec4f>(rows[1]), bitcast<vec4f>(rows[2]));
}

fn interpolate(face: Face, weights: vec2f) -> Interpolated {
    let w = corner_weights(weights);
    let rows = vertex_rows(face, 2u);
    let colors = mat3x4f(decode_vertex_color(unpack4x8unorm(rows[0].w)), decode_vertex_color(unpack4x8unorm(rows[1].w)),
                         decode_vertex_color(unpack4x8unorm(rows[2].w)));
    let lightmap_uvs = mat3x2f(bitcast<vec2f>(rows[0].xy), bitcast<vec2f>(rows[1].xy), bitcast<vec2f>(rows[2].xy));
    let tangents = mat3x4f(unpack4x8snorm(rows[0].z), unpack4x8snorm(rows[1].z), unpack4x8snorm(rows[2].z));
    return Interpolated(corner_uvs(face) * w, colors * w, lightmap_uvs * w, tangents * w);
}

// Sets of roles, a bit for each.
const COLOR_ROLES = (1u << BASE_COLOR) | (1u << EMISSIVE) | (1u << SPECULAR_COLOR);
const EMISSION_ROLES = (1u << BASE_COLOR) | (1u << EMISSIVE);
const SURFACE_ROLES = 0xffu & ~((1u << OCCLUSION) | (1u << NORMAL));  // rays find the occlusion themselves

struct Textured {
    surface: Surface,
    normal_texel: vec4f,
}

// Reads only the textures of `roles`. One loop over them keeps the shader small, and unlike materials in step.
fn textured_material(face: Face, point: Interpolated, roles: u32) -> Textured {
    let index = placements[face.placement].material;
    let white = vec4f(1.0);
    var texels = MaterialTexels(white, white, white, white, white, white, white);
    var normal_texel = white;
    for (var left = materials[index].factors.flags & roles; left != 0u; left &= left - 1u) {
        let role = firstTrailingBit(left);
        let uv = map_uv(materials[index].factors.mappings[role], point.uvs);
        let texel = sample_atlas(materials[index].regions[role], uv, has_texture(COLOR_ROLES, role));
        texels.base_color = select(texels.base_color, texel, role == BASE_COLOR);
        texels.metallic_roughness = select(texels.metallic_roughness, texel, role == METALLIC_ROUGHNESS);
        texels.emissive = select(texels.emissive, texel, role == EMISSIVE);
        texels.specular = select(texels.specular, texel, role == SPECULAR);
        texels.specular_color = select(texels.specular_color, texel, role == SPECULAR_COLOR);
        texels.transmission = select(texels.transmission, texel, role == TRANSMISSION);
        normal_texel = select(normal_texel, texel, role == NORMAL);
    }
    return Textured(evaluate_material(materials[index].factors, texels, point.color), normal_texel);
}

fn material_at(face: Face, point: Interpolated) -> Surface {
    return textured_material(face, point, SURFACE_ROLES).surface;
}

// The radiance that a surface gives off, after its alpha.
fn emission(surface: Surface, placement_flags: u32) -> vec3f {
    return surface.emissive * select(surface.opacity, 1.0, (placement_flags & PLACED_UNSEEN) != 0u);
}

// Of the front.
fn smooth_normal(face: Face, weights: vec2f) -> vec3f {
    if (placements[face.placement].flags & PLACED_WITH_NORMALS) == 0u {
        return face.normal;
    }
    let rows = vertex_rows(face, 0u);
    let normals = mat3x3f(from_octahedral(unpack2x16snorm(rows[0].w)), from_octahedral(unpack2x16snorm(rows[1].w)),
                          from_octahedral(unpack2x16snorm(rows[2].w)));
    return transform_normal(placements[face.placement].to_scene, normals * corner_weights(weights));
}

fn mapped_normal(face: Face, point: Interpolated, normal: vec3f, texel: vec4f) -> vec3f {
    let index = placements[face.placement].material;
    if !has_texture(materials[index].factors.flags, NORMAL) {
        return normal;
    }
    let mapping = materials[index].factors.mappings[NORMAL];
    let handedness = select(1.0, -1.0, (placements[face.placement].flags & PLACED_MIRRORED) != 0u);
    var tangent = vec4f(transform_tangent(placements[face.placement].to_scene, point.tangent.xyz),
                        sign(point.tangent.w) * handedness);
    if tangent.w == 0.0 {
        let uvs = corner_uvs(face);
        let first = map_uv(mapping, uvs[0]);
        tangent = derive_tangent(normal, face.edges[0], face.edges[1], map_uv(mapping, uvs[1]) - first,
                                 map_uv(mapping, uvs[2]) - first);
    }
    return apply_normal_map(normal, tangent, texel, materials[index].factors.normal_scale);
}

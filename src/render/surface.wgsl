// From vertices to a Surface and its normals: what the prepass and the forward pass share.
#include "render/material_bindings.wgsl"
#include "shading/packing.wgsl"

struct Varyings {
    @builtin(position) @invariant pixel: vec4f,
    @location(0) from_eye: vec3f,  // small near the eye, which keeps its derivatives precise
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(5) lightmap: vec3f,  // uv and intensity
    @location(6) clip: vec4f,      // without jitter
    @location(7) previous_clip: vec4f,
    @location(8) @interpolate(flat) flags: u32,
}

// Every normal is of unit length, and on the side that is seen.
struct SurfacePoint {
    surface: Surface,
    view: vec3f,
    face_normal: vec3f,
    vertex_normal: vec3f,
    shading_normal: vec3f,
    is_back: bool,
}

fn place_vertex(vertex: Vertex) -> Varyings {
    let placement = placements[vertex.placement];
    let position = transform_point(placement.transform, vertex.position);
    let previous_position = transform_point(placement.previous_transform, vertex.previous_position);
    let handedness = select(1.0, -1.0, (placement.flags & PLACEMENT_MIRRORED) != 0u);

    var out: Varyings;
    out.clip = frame.view_projection * vec4f(position, 1.0);
    out.previous_clip = frame.previous_view_projection * vec4f(previous_position, 1.0);
    out.pixel = out.clip + vec4f(frame.jitter * out.clip.w, 0.0, 0.0);
    out.from_eye = position - frame.eye;
    out.normal = transform_normal(placement.transform, from_octahedral(vertex.normal));
    out.tangent = vec4f(transform_tangent(placement.transform, vertex.tangent.xyz), vertex.tangent.w * handedness);
    out.uvs = vertex.uvs;
    out.color = decode_vertex_color(vertex.color);
    out.lightmap = vec3f(placement.lightmap_transform * vec3f(vertex.lightmap_uv, 1.0), placement.lightmap_intensity);
    out.flags = placement.flags;
    return out;
}

fn sample_material(in: Varyings) -> Surface {
    let bias = frame.mip_bias;
    let texels = MaterialTexels(
        sample_map(BASE_COLOR, base_color_map, base_color_sampler, in.uvs, bias),
        sample_map(METALLIC_ROUGHNESS, metallic_roughness_map, metallic_roughness_sampler, in.uvs, bias),
        sample_map(OCCLUSION, occlusion_map, occlusion_sampler, in.uvs, bias),
        sample_map(EMISSIVE, emissive_map, emissive_sampler, in.uvs, bias),
        sample_map(SPECULAR, specular_map, specular_sampler, in.uvs, bias),
        sample_map(SPECULAR_COLOR, specular_color_map, specular_color_sampler, in.uvs, bias),
        sample_map(TRANSMISSION, transmission_map, transmission_sampler, in.uvs, bias));
    return evaluate_material(material, texels, in.color);
}

// `normal` is the front's, and so is the result.
fn mapped_normal(in: Varyings, normal: vec3f) -> vec3f {
    if !has_texture(material.flags, NORMAL) {
        return normal;
    }
    let uv = map_uv(material.mappings[NORMAL], in.uvs);
    let derived = derive_tangent(normal, dpdx(in.from_eye), dpdy(in.from_eye), dpdx(uv), dpdy(uv));
    let tangent = select(derived, in.tangent, in.tangent.w != 0.0);
    let texel = sample_map(NORMAL, normal_map, normal_sampler, in.uvs, frame.mip_bias);
    return apply_normal_map(normal, tangent, texel, material.normal_scale);
}

fn surface_point(in: Varyings, counter_clockwise: bool) -> SurfacePoint {
    var point: SurfacePoint;
    point.surface = sample_material(in);
    point.view = select(-frame.forward, -normalize(in.from_eye), frame.perspective != 0u);

    let across = direction_or(cross(dpdy(in.from_eye), dpdx(in.from_eye)), point.view);
    point.face_normal = select(-across, across, dot(across, point.view) >= 0.0);

    point.is_back = counter_clockwise == ((in.flags & PLACEMENT_MIRRORED) != 0u);
    let side = select(1.0, -1.0, point.is_back);
    let flat_normal = point.face_normal * side;
    let front = select(flat_normal, direction_or(in.normal, flat_normal), (in.flags & PLACEMENT_HAS_NORMALS) != 0u);
    point.vertex_normal = front * side;
    point.shading_normal = mapped_normal(in, front) * side;
    return point;
}

fn is_unlit(in: Varyings) -> bool {
    return (material.flags & MATERIAL_UNLIT) != 0u || (in.flags & PLACEMENT_UNLIT) != 0u;
}

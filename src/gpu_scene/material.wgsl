// Turns a material and its texels into a Surface. It samples nothing itself, so that a rasterizer with a binding for
// each texture and a ray tracer with one atlas share it.
#include "shading/brdf.wgsl"

// The roles of textures, as listed in materials.cpp.
const BASE_COLOR = 0u;
const METALLIC_ROUGHNESS = 1u;
const NORMAL = 2u;
const OCCLUSION = 3u;
const EMISSIVE = 4u;
const SPECULAR = 5u;
const SPECULAR_COLOR = 6u;
const TRANSMISSION = 7u;

// Above the bit of each role that has a texture.
const MATERIAL_UNLIT = 0x100u;
const MATERIAL_BLENDED = 0x200u;
const MATERIAL_CASTS_SHADOWS = 0x400u;

// Blended surfaces count as solid from this alpha up. `solid_alpha` in materials.hpp.
const SOLID_ALPHA = 0.99;

struct TextureMapping {
    to_u: vec3f,  // the rows of its transform
    uv_set: u32,
    to_v: vec3f,
}

// MaterialRecord in materials.hpp.
struct Material {
    base_color: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,  // 0 for an opaque material
    specular_color: vec3f,  // times the reflectance that the index of refraction gives
    specular: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    transmission: f32,
    flags: u32,
    @align(16) mappings: array<TextureMapping, 8>,
}

// Linear values; white where the material has no texture.
struct MaterialTexels {
    base_color: vec4f,
    metallic_roughness: vec4f,
    occlusion: vec4f,
    emissive: vec4f,
    specular: vec4f,
    specular_color: vec4f,
    transmission: vec4f,
}

fn has_texture(flags: u32, role: u32) -> bool {
    return (flags & (1u << role)) != 0u;
}

// `uvs` holds the vertex's two sets.
fn map_uv(mapping: TextureMapping, uvs: vec4f) -> vec2f {
    return vec3f(select(uvs.xy, uvs.zw, mapping.uv_set != 0u), 1.0) * mat2x3f(mapping.to_u, mapping.to_v);
}

fn material_alpha(material: Material, base_color_texel: vec4f, vertex_color: vec4f) -> f32 {
    return material.base_color.a * base_color_texel.a * vertex_color.a;
}

fn evaluate_material(material: Material, texels: MaterialTexels, vertex_color: vec4f) -> Surface {
    let alpha = material_alpha(material, texels.base_color, vertex_color);
    var surface: Surface;
    surface.base_color = saturate(material.base_color.rgb * texels.base_color.rgb * vertex_color.rgb);
    let is_blended = (material.flags & MATERIAL_BLENDED) != 0u;
    surface.opacity = select(step(material.alpha_cutoff, alpha), saturate(alpha), is_blended);
    surface.emissive = material.emissive * texels.emissive.rgb;
    surface.occlusion = mix(1.0, texels.occlusion.r, material.occlusion_strength);
    surface.dielectric_f90 = material.specular * texels.specular.a;
    surface.dielectric_f0 = saturate(material.specular_color * texels.specular_color.rgb) * surface.dielectric_f90;
    surface.metallic = saturate(material.metallic * texels.metallic_roughness.b);
    surface.roughness = saturate(material.roughness * texels.metallic_roughness.g);
    surface.transmission = saturate(material.transmission * texels.transmission.r);
    return surface;
}

// A tangent, with its handedness in w, from two steps along the surface and the change in uv over each.
fn derive_tangent(normal: vec3f, step_a: vec3f, step_b: vec3f, uv_a: vec2f, uv_b: vec2f) -> vec4f {
    let along_u = (step_a * uv_b.y - step_b * uv_a.y) * sign(uv_a.x * uv_b.y - uv_b.x * uv_a.y);
    let along_v = (step_b * uv_a.x - step_a * uv_b.x) * sign(uv_a.x * uv_b.y - uv_b.x * uv_a.y);
    let tangent = direction_or(along_u - normal * dot(normal, along_u), vec3f(0.0));
    // A normal map's green points up the image, against v.
    return vec4f(tangent, select(1.0, -1.0, dot(cross(normal, tangent), along_v) > 0.0));
}

fn apply_normal_map(normal: vec3f, tangent: vec4f, texel: vec4f, scale: f32) -> vec3f {
    let local = (2.0 * texel.xyz - 1.0) * vec3f(scale, scale, 1.0);
    return direction_or(mat3x3f(tangent.xyz, cross(normal, tangent.xyz) * tangent.w, normal) * local, normal);
}

// The vertex streams, and the material as a rasterizer binds it: group 1.
#include "gpu_scene/material.wgsl"
#include "render/frame.wgsl"

// The layout is `mesh_streams` in draws.cpp.
struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec2f,
    @location(2) uvs: vec4f,
    @location(3) lightmap_uv: vec2f,
    @location(4) tangent: vec4f,
    @location(5) color: vec4f,
    @location(6) previous_position: vec3f,
    @location(7) placement: u32,
    @location(8) shadow_view: u32,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var base_color_map: texture_2d<f32>;
@group(1) @binding(2) var base_color_sampler: sampler;
@group(1) @binding(3) var metallic_roughness_map: texture_2d<f32>;
@group(1) @binding(4) var metallic_roughness_sampler: sampler;
@group(1) @binding(5) var normal_map: texture_2d<f32>;
@group(1) @binding(6) var normal_sampler: sampler;
@group(1) @binding(7) var occlusion_map: texture_2d<f32>;
@group(1) @binding(8) var occlusion_sampler: sampler;
@group(1) @binding(9) var emissive_map: texture_2d<f32>;
@group(1) @binding(10) var emissive_sampler: sampler;
@group(1) @binding(11) var specular_map: texture_2d<f32>;
@group(1) @binding(12) var specular_sampler: sampler;
@group(1) @binding(13) var specular_color_map: texture_2d<f32>;
@group(1) @binding(14) var specular_color_sampler: sampler;
@group(1) @binding(15) var transmission_map: texture_2d<f32>;
@group(1) @binding(16) var transmission_sampler: sampler;

fn sample_map(role: u32, map: texture_2d<f32>, map_sampler: sampler, uvs: vec4f, mip_bias: f32) -> vec4f {
    if !has_texture(material.flags, role) {
        return vec4f(1.0);
    }
    return textureSampleBias(map, map_sampler, map_uv(material.mappings[role], uvs), mip_bias);
}

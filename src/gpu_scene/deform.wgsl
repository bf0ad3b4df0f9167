// Morphs, then skins, one primitive's vertices.
#include "gpu_scene/geometry.wgsl"
#include "shading/packing.wgsl"

struct Params {
    target_count: u32,
    skinned: u32,
}

struct Influence {
    joints: vec4u,
    weights: vec4f,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> rest: array<PackedVertex>;
@group(0) @binding(2) var<storage> offsets: array<f32>;  // by target, then vertex: position, normal, tangent
@group(0) @binding(3) var<storage> weights: array<f32>;
@group(0) @binding(4) var<storage> influences: array<Influence>;
@group(0) @binding(5) var<storage> joints: array<mat3x4f>;
@group(0) @binding(6) var<storage, read_write> deformed: array<PackedVertex>;

fn offset_at(index: u32) -> vec3f {
    return vec3f(offsets[3u * index], offsets[3u * index + 1u], offsets[3u * index + 2u]);
}

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let count = arrayLength(&deformed);
    if id.x >= count {
        return;
    }
    var vertex = rest[id.x];
    var normal = from_octahedral(unpack2x16snorm(vertex.normal));
    let rest_tangent = unpack4x8snorm(vertex.tangent);
    var tangent = rest_tangent.xyz;

    for (var i = 0u; i < params.target_count; i++) {
        if weights[i] != 0.0 {
            let first = 3u * (i * count + id.x);
            vertex.position += weights[i] * offset_at(first);
            normal += weights[i] * offset_at(first + 1u);
            tangent += weights[i] * offset_at(first + 2u);
        }
    }
    if params.skinned != 0u {
        let influence = influences[id.x];
        // Blending the differences keeps a skin in place when its weights sum to 1 only roughly.
        let anchor = joints[influence.joints.x];
        let skin = anchor + (joints[influence.joints.y] - anchor) * influence.weights.y +
                   (joints[influence.joints.z] - anchor) * influence.weights.z +
                   (joints[influence.joints.w] - anchor) * influence.weights.w;
        vertex.position = transform_point(skin, vertex.position);
        normal = transform_normal(skin, normal);
        tangent = transform_tangent(skin, tangent);
    }
    vertex.normal = pack2x16snorm(to_octahedral(direction_or(normal, vec3f(0.0, 0.0, 1.0))));
    vertex.tangent = pack4x8snorm(vec4f(direction_or(tangent, vec3f(0.0)), rest_tangent.w));
    deformed[id.x] = vertex;
}

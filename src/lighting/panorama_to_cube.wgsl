#include "lighting/environment.wgsl"

@group(0) @binding(0) var panorama: texture_2d<f32>;
@group(0) @binding(1) var around: sampler;
@group(0) @binding(2) var faces: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8, 2)
fn main(@builtin(global_invocation_id) id: vec3u) {
    var sum = vec4f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let uv = (vec2f(id.xy) + hammersley(i, 4u)) / vec2f(textureDimensions(faces));
        sum += textureSampleLevel(panorama, around, panorama_uv(cube_direction(id.z, uv)), 0.0);
    }
    textureStore(faces, id.xy, id.z, sum / 4.0);
}

// The least that a pass over an image can do.
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var copied: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
    textureStore(copied, id.xy, textureLoad(source, id.xy, 0));
}

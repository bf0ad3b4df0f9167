// A bilinear stretch of the whole source.
#variant FORMAT rgba8unorm rgba16float

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear_clamp: sampler;
@group(0) @binding(2) var stretched: texture_storage_2d<FORMAT, write>;

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(stretched);
    if all(id.xy < size) {
        textureStore(stretched, id.xy,
                     textureSampleLevel(source, linear_clamp, (vec2f(id.xy) + 0.5) / vec2f(size), 0.0));
    }
}

// A lightmap as a diffuse source of the cascade.

// `intensity` turns texels into lux. Bilinear, as a wider filter would reach past the padding of many atlases.
fn lightmap_diffuse(lightmap: texture_2d<f32>, linear: sampler, uv: vec2f, intensity: f32) -> vec4f {
    return vec4f(textureSampleLevel(lightmap, linear, uv, 0.0).rgb * intensity, 1.0);
}

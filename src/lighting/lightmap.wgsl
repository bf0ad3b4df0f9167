// A lightmap as a diffuse source of the cascade.
#include "shading/sampling.wgsl"

// Bicubic, which hides the texel grid. `intensity` turns texels into lux.
fn lightmap_diffuse(lightmap: texture_2d<f32>, linear: sampler, uv: vec2f, intensity: f32) -> vec4f {
    let size = vec2f(textureDimensions(lightmap));
    let taps = cubic_taps(uv * size);
    let at = vec4f(taps.low, taps.high) / size.xyxy;
    let top = mix(textureSampleLevel(lightmap, linear, at.xy, 0.0), textureSampleLevel(lightmap, linear, at.zy, 0.0),
                  taps.high_weight.x);
    let bottom = mix(textureSampleLevel(lightmap, linear, at.xw, 0.0), textureSampleLevel(lightmap, linear, at.zw, 0.0),
                     taps.high_weight.x);
    return vec4f(mix(top, bottom, taps.high_weight.y).rgb * intensity, 1.0);
}

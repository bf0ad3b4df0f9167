// Reads lightmaps.
#include "shading/sampling.wgsl"

fn sample_bilinear(pages: texture_2d_array<f32>, linear: sampler, uv: vec2f, layer: u32) -> vec3f {
    return textureSampleLevel(pages, linear, uv, layer, 0.0).rgb;
}

// Smooth where bilinear filtering shows the texels' diamonds. It needs two texels of padding around each chart.
fn sample_bicubic(pages: texture_2d_array<f32>, linear: sampler, uv: vec2f, layer: u32) -> vec3f {
    let size = vec2f(textureDimensions(pages));
    let taps = cubic_taps(uv * size);
    let at = vec4f(taps.low, taps.high) / size.xyxy;
    let top = mix(sample_bilinear(pages, linear, at.xy, layer), sample_bilinear(pages, linear, at.zy, layer),
                  taps.high_weight.x);
    let bottom = mix(sample_bilinear(pages, linear, at.xw, layer), sample_bilinear(pages, linear, at.zw, layer),
                     taps.high_weight.x);
    return mix(top, bottom, taps.high_weight.y);
}

// What turning the normal from `baked_normal` to `normal` multiplies irradiance by. `mean_direction` is weighted by
// irradiance. The light is taken for an even part, whose mean direction is 2/3 of the normal, and one distant source.
fn directional_response(mean_direction: vec3f, baked_normal: vec3f, normal: vec3f) -> f32 {
    // A source at the horizon would have to be infinitely bright.
    const MIN_COSINE = 0.15;
    // The even part's share solves |mean_direction - 2/3 even normal| = 1 - even.
    let b = 1.0 - dot(mean_direction, baked_normal) * (2.0 / 3.0);
    let c = 1.0 - dot(mean_direction, mean_direction);
    let even = saturate(1.8 * (b - sqrt(max(b * b - c / 1.8, 0.0))));
    let source = direction_or(mean_direction - baked_normal * (even * 2.0 / 3.0), baked_normal);
    let change = dot(normal - baked_normal, source) / max(dot(baked_normal, source), MIN_COSINE);
    return 1.0 + (1.0 - even) * max(change, -1.0);
}

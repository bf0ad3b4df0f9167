// All of a scene's textures in two bindings: those that hold sRGB colour, and the others.
#include "trace/scene.wgsl"

@group(0) @binding(23) var color_atlas: texture_2d_array<f32>;
@group(0) @binding(24) var data_atlas: texture_2d_array<f32>;
@group(0) @binding(25) var linear_clamp: sampler;

// Wrap in scene.hpp.
const WRAP_REPEAT = 0u;
const WRAP_MIRRORED = 1u;

// TextureRegion in texture_atlas.hpp. Around it lies a border of one texel, copied from its far side.
struct TextureRegion {
    corner: u32,  // x and y, 16 bits each
    size: u32,
    layer: u32,
    modes: u32,  // a byte each: the wrap of u and of v, and whether the filter is nearest
}

fn split_halves(value: u32) -> vec2f {
    return vec2f(vec2u(value & 0xffffu, value >> 16u));
}

fn sample_atlas(region: TextureRegion, uv: vec2f, is_color: bool) -> vec4f {
    let size = split_halves(region.size);
    let wrap = vec2u(region.modes, region.modes >> 8u) & vec2u(0xffu);
    let folded = select(uv, 1.0 - abs(2.0 * fract(0.5 * uv) - 1.0), wrap == vec2u(WRAP_MIRRORED));
    var texel = select(clamp(folded * size, vec2f(0.5), size - 0.5), fract(uv) * size, wrap == vec2u(WRAP_REPEAT));
    texel = select(texel, floor(texel) + 0.5, region.modes > 0xffffu);
    texel += split_halves(region.corner);
    if is_color {
        return textureSampleLevel(color_atlas, linear_clamp, texel * scene.atlas_texels.xy, region.layer, 0.0);
    }
    return textureSampleLevel(data_atlas, linear_clamp, texel * scene.atlas_texels.zw, region.layer, 0.0);
}

// RCAS over a whole picture.
#include "gpu/unfiltered.wgsl"
#include "upscale/sharpen/rcas.wgsl"

alias Perceptual = vec4f;

struct Params {
    input: vec4i,
    output: vec4i,
    sharpness: f32,
    denoise: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var color: texture_unfiltered;
@group(0) @binding(2) var output: texture_storage_2d<FORMAT, write>;

fn texel_at(pixel: vec2i) -> vec4f {
    return textureLoad(color, params.input.xy + clamp(pixel, vec2i(0), params.input.zw - 1), 0);
}

fn load(pixel: vec2i) -> Perceptual {
    return to_perceptual(texel_at(pixel).rgb);
}

fn sharpen(pixel: vec2i, up: Perceptual, center: Perceptual, down: Perceptual) {
    let around = Cross(center, load(pixel - vec2i(1, 0)), load(pixel + vec2i(1, 0)), up, down);
    let sharpened = from_perceptual(center.rgb + sharpening(around, params.sharpness, params.denoise != 0u));
    let result = vec4f(sharpened, valid_alpha(texel_at(pixel).a));
    if all(pixel < params.output.zw) { textureStore(output, params.output.xy + pixel, result); }
}

// Each thread takes two pixels, one above the other, which share a column of texels.
@compute @workgroup_size(32, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy) * vec2i(1, 2);
    let upper = load(pixel);
    let lower = load(pixel + vec2i(0, 1));
    sharpen(pixel, load(pixel - vec2i(0, 1)), upper, lower);
    sharpen(pixel + vec2i(0, 1), upper, lower, load(pixel + vec2i(0, 2)));
}

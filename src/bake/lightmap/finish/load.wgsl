// From a chunk's sums into sheets. The variance of a buried texel's light is negative.
#include "bake/lightmap/finish/sheet.wgsl"
#include "bake/lightmap/sums.wgsl"

#variant DIRECTIONAL

@group(0) @binding(1) var<storage> texels: array<Texel>;
@group(0) @binding(2) var<storage> sums: array<Sums>;
@group(0) @binding(3) var new_places: texture_storage_2d_array<rgba32uint, write>;
@group(0) @binding(4) var new_direct: texture_storage_2d_array<rgba32float, write>;
@group(0) @binding(5) var new_gathered: texture_storage_2d_array<rgba32float, write>;
#if DIRECTIONAL
@group(0) @binding(6) var new_flow: texture_storage_2d_array<rgba32float, write>;
#endif

// The filter compares colours by the mean square of their channels, so that is what the variance is scaled to.
fn with_variance(mean: vec3f, luma_variance: f32, samples: f32) -> vec4f {
    let color = sanitize(mean);
    let hue = color / max(luma(color), 1e-30);
    let variance = select(sanitize(vec3f(luma_variance)).x, luma(color) * luma(color), samples < 2.0);
    return vec4f(color, select(variance * dot(hue, hue) / 3.0, -1.0, samples == 0.0));
}

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let index = params.first + id.x;
    if index >= params.end {
        return;
    }
    let texel = texels[index - params.chunk_start];
    let found = estimate_from(sums[index - params.chunk_start]);
    let closeness = min(texel.width / max(found.mean_distance, 1e-30), 4.0);
    let place = Place(texel.position, from_octahedral(unpack2x16snorm(texel.normal)), closeness);
    let direct = with_variance(found.direct, found.direct_variance, found.samples);
    let gathered = with_variance(found.gathered, found.gathered_variance, found.samples);

    let xy = sheet_xy(index);
    let layer = sheet_layer(index);
    textureStore(new_places, xy, layer, pack_place(place));
    textureStore(new_direct, xy, layer, direct);
    textureStore(new_gathered, xy, layer, gathered);
#if DIRECTIONAL
    textureStore(new_flow, xy, layer, vec4f(finite_or_zero(found.direction), 1.0) * luma(direct.rgb + gathered.rgb));
#endif
}

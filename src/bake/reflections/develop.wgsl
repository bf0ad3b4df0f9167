// Turns sums into a clean picture. Light over albedo is smoothed along surfaces, the more the noisier it is, so that
// textures stay sharp: Schied et al., "Spatiotemporal Variance-Guided Filtering".
#include "bake/reflections/sums.wgsl"

struct Params {
    step: i32,  // texels between taps
    unit: f32,  // turns the tracer's light into radiance
}

struct Shade {
    light: vec3f,
    variance: f32,  // of its luma
    position: vec3f,
    normal: vec3f,  // zero for the sky
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> sums: array<TexelSums>;
@group(0) @binding(2) var<storage> shades: array<Shade>;
@group(0) @binding(3) var<storage, read_write> smoothed: array<Shade>;
@group(0) @binding(4) var<storage, read_write> picture: array<vec4f>;

fn light_of(texel: TexelSums) -> vec3f {
    return texel.reflected / max(texel.albedo, vec3f(1e-6));
}

@compute @workgroup_size(128)
fn separate(@builtin(global_invocation_id) id: vec3u) {
    // A few paths say little about their own spread, so the neighbours' is pooled with it.
    var variance = 0.0;
    for (var i = 0; i < 9; i++) {
        let other = sums[index_of(texel_of(id.x) + neighbour(i))];
        let mean = luma(light_of(other));
        variance += max(other.squares / other.count - mean * mean, 0.0) / (9.0 * (other.count - 1.0));
    }
    let texel = sums[id.x];
    let position = direction_through(vec2f(texel_of(id.x)) + 0.5) * texel.distance / texel.count;
    smoothed[id.x] = Shade(light_of(texel), variance, position, texel.normal / max(length(texel.normal), 1e-6));
}

@compute @workgroup_size(128)
fn smooth_once(@builtin(global_invocation_id) id: vec3u) {
    let center = shades[id.x];
    let depth = 0.02 * length(center.position) + 1e-30;
    var sum = vec4f(center.light, 1.0);
    var variance = center.variance;
    for (var i = 0; i < 9; i++) {
        let other = shades[index_of(texel_of(id.x) + params.step * neighbour(i))];
        let noise = 2.0 * sqrt(center.variance + other.variance) + 0.1 * luma(center.light + other.light) + 1e-30;
        let unlike = abs(luma(other.light - center.light)) / noise +
                     abs(dot(other.position - center.position, center.normal)) / depth +
                     4.0 * (1.0 - dot(other.normal, center.normal));
        let is_surface = any(other.normal != vec3f(0.0));
        let weight = select(0.0, exp2(-unlike) * select(0.7, 0.5, (i & 1) == 0), i != 4 && is_surface);
        sum += vec4f(other.light, 1.0) * weight;
        variance += other.variance * weight * weight;
    }
    smoothed[id.x] = Shade(sum.rgb / sum.a, variance / (sum.a * sum.a), center.position, center.normal);
}

@compute @workgroup_size(128)
fn join(@builtin(global_invocation_id) id: vec3u) {
    let texel = sums[id.x];
    let radiance = (texel.emitted + texel.albedo * shades[id.x].light) * (params.unit / texel.count);
    picture[id.x] = vec4f(sanitize(radiance), 1.0);
}

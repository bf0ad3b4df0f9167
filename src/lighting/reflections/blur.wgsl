// Makes one mip of a layer: `halve` without regard to roughness, and the other two from a chain of those.
#include "lighting/ggx_filter.wgsl"
#include "lighting/reflections/layout.wgsl"

struct Params {
    mip: f32,
    taps: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var linear_clamp: sampler;
@group(0) @binding(3) var layer: texture_storage_2d<rgba16float, write>;

fn direction_of(texel: vec2u, size: vec2u) -> vec3f {
    return map_direction(layer_to_map((vec2f(texel) + 0.5) / vec2f(size)));
}

// Of the first mip. Texels are five times as large in the middle of the octahedron's faces as at its corners.
fn texel_solid_angle(direction: vec3f) -> f32 {
    let nearness = dot(abs(direction), vec3f(1.0));
    return nearness * nearness * nearness * 4.0 / (PROBE_MAP_SIDE * PROBE_MAP_SIDE);
}

@compute @workgroup_size(16, 8)
fn halve(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(layer)) {
        return;
    }
    var sum = vec4f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let texel = 2u * id.xy + vec2u(i & 1u, i >> 1u);
        sum += textureLoad(source, texel, 0) * texel_solid_angle(direction_of(texel, textureDimensions(source)));
    }
    textureStore(layer, id.xy, sum / sum.a);
}

// For wide lobes, whose samples would show a small lamp as blotches: every texel of the last mip.
@compute @workgroup_size(16, 8)
fn sum_lobe(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(layer)) {
        return;
    }
    let axis = direction_of(id.xy, textureDimensions(layer));
    let alpha = probe_alpha(params.mip);
    let size = textureDimensions(source, u32(PROBE_LAST_MIP));
    var sum = vec4f(0.0);
    for (var y = 0u; y < size.y; y++) {
        for (var x = 0u; x < size.x; x++) {
            let direction = direction_of(vec2u(x, y), size);
            let inside = select(vec2f(1.0), vec2f(0.5), vec2u(x, y) % (size - 1u) == vec2u(0u));  // the rest is border
            let lobe = ggx_distribution(axis, direction_or(axis + direction, axis), alpha);
            let weight = lobe * saturate(dot(axis, direction)) * texel_solid_angle(direction) * inside.x * inside.y;
            sum += textureLoad(source, vec2u(x, y), u32(PROBE_LAST_MIP)) * weight;
        }
    }
    textureStore(layer, id.xy, sum / sum.a);
}

@compute @workgroup_size(16, 8)
fn sample_lobe(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(layer)) {
        return;
    }
    let basis = basis_around(direction_of(id.xy, textureDimensions(layer)));
    let alpha = probe_alpha(params.mip);
    var sum = vec4f(0.0);
    for (var i = 0u; i < params.taps; i++) {
        let tap = lobe_tap(alpha, i, params.taps);
        let direction = basis * tap.direction;
        let mip = tap_mip(tap, texel_solid_angle(direction));
        sum += textureSampleLevel(source, linear_clamp, layer_uv(direction), mip) * max(tap.direction.z, 0.0);
    }
    textureStore(layer, id.xy, sum / sum.a);
}

// Adds paths to the pixels of one band of a picture.
#include "trace/path.wgsl"

// Params in reference.cpp.
struct Params {
    to_origin: mat3x3f,  // from (ndc, 1)
    to_direction: mat3x3f,
    forward: vec3f,
    near: f32,
    size: vec2u,
    top: u32,  // the band's first row
    seed: u32,
    first_tile: u32,
    first_sample: u32,
    sample_count: u32,
    far: f32,
}

struct PixelSums {
    emissive: vec4f,  // alpha counts the paths
    diffuse: vec4f,
    specular: vec4f,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> band: array<PixelSums>;

const TILE = vec2u(8u, 16u);

fn camera_ray(pixel: vec2f) -> Ray {
    let ndc = vec3f((pixel / vec2f(params.size) - 0.5) * vec2f(2.0, -2.0), 1.0);
    let direction = normalize(params.to_direction * ndc);
    let stretch = 1.0 / dot(direction, params.forward);
    let origin = params.to_origin * ndc + direction * (params.near * stretch);
    return Ray(origin, direction, min((params.far - params.near) * stretch, FAR));
}

@compute @workgroup_size(TILE.x, TILE.y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let tile = params.first_tile + group.x;
    let tiles_across = (params.size.x + TILE.x - 1u) / TILE.x;
    let in_band = vec2u(tile % tiles_across, tile / tiles_across) * TILE + local.xy;
    let pixel = in_band + vec2u(0u, params.top);
    if any(pixel >= params.size) {
        return;
    }
    let index = in_band.y * params.size.x + in_band.x;
    for (var i = 0u; i < params.sample_count; i++) {
        var random = start_sampler(hash(params.seed) + pixel.y * params.size.x + pixel.x, params.first_sample + i);
        let ray = camera_ray(vec2f(pixel) + next_2d(&random));
        let seen = look(ray, random, false);
        band[index].emissive += vec4f(seen.emissive, 1.0);
        band[index].diffuse += vec4f(seen.diffuse, 0.0);
        band[index].specular += vec4f(seen.specular, 0.0);
    }
}

// Adds paths to a run of texels: either all in order, or those in a list.
#include "bake/reflections/sums.wgsl"
#include "trace/path.wgsl"

// ExposeParams in capture.cpp.
struct Params {
    axes: mat3x3f,
    eye: vec3f,
    is_listed: u32,
    first: u32,
    count: u32,
    paths: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> sums: array<TexelSums>;
@group(0) @binding(2) var<storage> edges: array<u32>;  // their number, then their indices

// That of a perfect mirror's ray, which unlike a camera's sees hidden light panels and not the sun's disc.
const MIRRORED = 1e12;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= params.count {
        return;
    }
    var index = params.first + id.x;
    var texel: TexelSums;
    if params.is_listed != 0u {
        index = edges[1u + index];
        texel = sums[index];
    }
    for (var i = 0u; i < params.paths; i++) {
        var random = start_sampler(index, u32(texel.count));
        let direction = direction_through(vec2f(texel_of(index)) + next_2d(&random));
        var path = start_path(Ray(params.eye, params.axes * direction, FAR), random, MIRRORED);
        path.sees_backdrops = true;
        follow(&path, true);

        let is_surface = path.arrivals.distance < FAR;
        let gathered = sanitize(path.arrivals.gathered);
        let albedo = path.first_albedo + LEAST_ALBEDO;
        let light = select(0.0, luma(gathered / albedo), is_surface);
        texel.emitted += sanitize(path.arrivals.emitted) + select(gathered, vec3f(0.0), is_surface);
        texel.count += 1.0;
        if is_surface {
            texel.reflected += gathered;
            texel.squares += light * light;
            texel.albedo += albedo;
            texel.distance += path.arrivals.distance;
            texel.normal += path.first_normal * params.axes;
        }
    }
    sums[index] = texel;
}

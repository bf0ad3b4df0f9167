// The light of probe grids at a list of points.
#include "lighting/probe_grid.wgsl"

struct Point {
    position: vec3f,
    normal: vec3f,
}

@group(0) @binding(0) var<storage> grids: array<ProbeGrid>;
@group(0) @binding(1) var cells: texture_2d<u32>;
@group(0) @binding(2) var light: texture_3d<f32>;
@group(0) @binding(3) var linear_clamp: sampler;
@group(0) @binding(4) var<storage> points: array<Point>;
@group(0) @binding(5) var<storage, read_write> results: array<vec4f>;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&results) {
        return;
    }
    let point = points[id.x];
    var blend = ProbeGridBlend();
    for (var i = 0u; i < arrayLength(&grids); i++) {
        let sampled =
            probe_grid_sample(grids[i], cells, light, linear_clamp, point.position, point.normal, point.normal);
        blend = probe_grid_blend(blend, grids[i], sampled);
    }
    results[id.x] = blend.result;
}

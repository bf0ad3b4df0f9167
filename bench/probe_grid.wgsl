// Lights every pixel of a prepass from a probe grid: with visibility, or from one plain volume of the same probes.
#include "lighting/probe_grid.wgsl"
#include "shading/packing.wgsl"

#variant VISIBILITY

struct Params {
    from_pixels: mat4x4f,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> grids: array<ProbeGrid>;
@group(0) @binding(2) var cells: texture_2d<u32>;
@group(0) @binding(3) var light: texture_3d<f32>;
@group(0) @binding(4) var linear_clamp: sampler;
@group(0) @binding(5) var depth: texture_depth_2d;
@group(0) @binding(6) var normals: texture_2d<u32>;
@group(0) @binding(7) var lit: texture_storage_2d<rgba16float, write>;

fn plain_sample(grid: ProbeGrid, position: vec3f, normal: vec3f) -> vec4f {
    let place = vec4f(position, 1.0) * grid.to_cells;
    let coverage = probe_grid_coverage(grid, place);
    if coverage <= 0.0 {
        return vec4f(0.0);
    }
    let uvw = (place + 0.5) / vec3f(textureDimensions(light));
    return vec4f(probe_grid_slabs(light, linear_clamp, uvw, normal) * grid.scale, 1.0) * coverage;
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let point = params.from_pixels * vec4f(vec2f(id.xy) + 0.5, max(textureLoad(depth, id.xy, 0), 1e-9), 1.0);
    let position = point.xyz / point.w;
    let normal = unpack_normal(textureLoad(normals, id.xy, 0).xy);
#if VISIBILITY
    textureStore(lit, id.xy, probe_grid_sample(grids[0], cells, light, linear_clamp, position, normal, normal));
#else
    textureStore(lit, id.xy, plain_sample(grids[0], position, normal));
#endif
}

// The scene's probe grids, as a diffuse source.
#include "lighting/probe_grid.wgsl"
#include "render/lit_point.wgsl"

#variant PROBE_GRID
#if PROBE_GRID
@group(3) @binding(0) var<storage> probe_grids: array<ProbeGrid>;
@group(3) @binding(1) var probe_grid_cells: texture_2d<u32>;
@group(3) @binding(2) var probe_grid_light: texture_3d<f32>;

fn probe_grid_diffuse(point: LitPoint) -> vec4f {
    var blend = ProbeGridBlend();
    for (var i = 0u; i < arrayLength(&probe_grids); i++) {
        let sampled = probe_grid_sample(probe_grids[i], probe_grid_cells, probe_grid_light, linear_clamp,
                                        point.position, point.face_normal, point.normal);
        blend = probe_grid_blend(blend, probe_grids[i], sampled);
    }
    return blend.result;
}
#endif

// Lists the texels around the outlines of lamps and windows, which need more paths than the rest.
#include "bake/reflections/sums.wgsl"

@group(0) @binding(0) var<storage> sums: array<TexelSums>;
@group(0) @binding(1) var<storage, read_write> edges: array<atomic<u32>>;  // their number, then their indices

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
    var least = 3e38;
    var most = 0.0;
    for (var i = 0; i < 9; i++) {
        let texel = sums[index_of(texel_of(id.x) + neighbour(i))];
        least = min(least, luma(texel.emitted));
        most = max(most, luma(texel.emitted));
    }
    if most - least > 0.5 * (least + luma(sums[id.x].reflected)) {
        atomicStore(&edges[1u + atomicAdd(&edges[0], 1u)], id.x);
    }
}

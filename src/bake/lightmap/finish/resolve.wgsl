// From sheets into a chunk's buffer for the host.
#include "bake/lightmap/finish/resolved.wgsl"
#include "bake/lightmap/finish/sheet.wgsl"

#variant DIRECTIONAL

@group(0) @binding(1) var<storage, read_write> resolved: array<Resolved>;
@group(0) @binding(2) var direct: texture_unfiltered_2d_array;
@group(0) @binding(3) var gathered: texture_unfiltered_2d_array;
#if DIRECTIONAL
@group(0) @binding(4) var flow: texture_unfiltered_2d_array;
#endif

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let index = params.first + id.x;
    if index >= params.end {
        return;
    }
    let result = &resolved[index - params.chunk_start];
    (*result).irradiance = read_floats(direct, index).rgb + read_floats(gathered, index).rgb;
#if DIRECTIONAL
    let sum = read_floats(flow, index);
    (*result).direction_and_flags |= pack4x8unorm(vec4f(sum.xyz / max(sum.w, 1e-30) * 0.5 + 0.5, 0.0));
#endif
}

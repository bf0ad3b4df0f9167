// Each texel's light, for the host to read.
#include "bake/lightmap/sums.wgsl"

struct Resolved {
    irradiance: vec3f,
    direction: u32,
}

@group(0) @binding(0) var<storage> sums: array<Sums>;
@group(0) @binding(1) var<storage, read_write> resolved: array<Resolved>;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&resolved) { return; }
    let found = estimate_from(sums[id.x]);
    resolved[id.x] = Resolved(found.direct + found.gathered, pack4x8unorm(vec4f(found.direction * 0.5 + 0.5, found.samples)));
}

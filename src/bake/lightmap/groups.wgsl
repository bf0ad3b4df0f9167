// How the solver's passes find their texels: a workgroup takes one group, which is a run of neighbours.
#include "bake/lightmap/sums.wgsl"

// `group_size` in solver.cpp.
const GROUP_SIZE = 64u;

// Params in solver.cpp.
struct Params {
    first_group: u32,  // a place in `groups`
    texel_count: u32,
    first_sample: u32,
    sample_count: u32,
    block_start: u32,  // the samples from here on are spread evenly, in a run of 2^block_bits
    block_bits: u32,
}

struct Group {
    index: u32,
    noise: f32,  // one sample's deviation over the mean; below 0 if more samples would be wasted
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> texels: array<Texel>;
@group(0) @binding(2) var<storage, read_write> sums: array<Sums>;
@group(0) @binding(3) var<storage, read_write> groups: array<Group>;  // those that are still at work

fn texel_index(workgroup: vec3u, thread: u32) -> u32 {
    return groups[params.first_group + workgroup.x].index * GROUP_SIZE + thread;
}

fn unpack_direction(packed: u32) -> vec3f {
    return from_octahedral(unpack2x16snorm(packed));
}

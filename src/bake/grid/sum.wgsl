// Adds paths to their probes' harmonics. They are added in order, so how the work was sliced leaves no trace.
#include "bake/grid/batch.wgsl"
#include "shading/color.wgsl"
#include "shading/harmonics.wgsl"
#include "shading/packing.wgsl"

// Sums in capture.cpp.
struct Sums {
    constant: vec3f,
    squares: f32,  // of the constant's luma
    factors: array<mat2x4f, 3>,  // by colour
}

// Two for each probe: the light that comes straight from sources, and the rest.
@group(0) @binding(3) var<storage, read_write> sums: array<Sums>;

fn add_light(sum: ptr<function, Sums>, light: vec3f, direction: u32) {
    let factors = harmonics_of_light(from_octahedral(unpack2x16snorm(direction)));
    (*sum).constant += light * CONSTANT_OF_LIGHT;
    (*sum).factors[0] += factors * light.r;
    (*sum).factors[1] += factors * light.g;
    (*sum).factors[2] += factors * light.b;
}

// A probe's batches lie together, and the threads of the first take them all.
@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let first = id.x / 2u;
    let is_direct = id.x % 2u == 0u;
    if first >= params.batches || (first > 0u && batches[first - 1u].probe == batches[first].probe) {
        return;
    }
    let probe = batches[first].probe;
    var sum = sums[2u * probe + id.x % 2u];
    for (var batch = first; batch < params.batches && batches[batch].probe == probe; batch++) {
        for (var i = 0u; i < PATHS_A_BATCH; i++) {
            let path = found[batch * PATHS_A_BATCH + i];
            let along = select(path.gathered, path.emitted, is_direct);
            let sampled = select(vec3f(0.0), path.sampled, is_direct);
            add_light(&sum, along, path.direction);
            add_light(&sum, sampled, path.sampled_direction);
            let brightness = luma(along + sampled) * CONSTANT_OF_LIGHT;
            sum.squares += brightness * brightness;
        }
    }
    sums[2u * probe + id.x % 2u] = sum;
}

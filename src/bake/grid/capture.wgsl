// The light at probes, as harmonics. A workgroup traces one batch of paths from one probe, and sums them.
#include "shading/harmonics.wgsl"
#include "trace/directions.wgsl"
#include "trace/path.wgsl"

const PATHS = 128u;

struct Batch {
    position: vec3f,
    stream: u32,
    first_path: u32,
}

@group(0) @binding(0) var<storage> batches: array<Batch>;
// Nine for each batch: the mean of a factor, and the mean square of its luma.
@group(0) @binding(1) var<storage, read_write> means: array<vec4f>;

// What one path found, as two lights.
struct Found {
    along: vec3f,
    direction: vec3f,
    sampled: vec3f,
    sampled_direction: vec3f,
}

var<workgroup> found: array<Found, PATHS>;

fn factor_of_light(direction: vec3f, chosen: mat2x4f, is_constant: bool) -> f32 {
    let factors = harmonics_of_light(direction);
    return select(dot(factors[0], chosen[0]) + dot(factors[1], chosen[1]), CONSTANT_OF_LIGHT, is_constant);
}

@compute @workgroup_size(PATHS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let batch = batches[group.x];
    var random = start_sampler(batch.stream, batch.first_path + thread);
    let direction = sample_sphere(next_2d(&random));
    let arrivals = gather(Receiver(batch.position, vec3f(0.0), vec3f(0.0), direction, random), true);
    found[thread] = Found(4.0 * PI * (arrivals.emitted + arrivals.gathered), direction,
                          select(arrivals.sampled, vec3f(0.0), arrivals.is_unbaked), arrivals.sampled_direction);
    workgroupBarrier();
    if thread >= 9u {
        return;
    }

    let chosen = mat2x4f(vec4f(vec4u(thread) == vec4u(1u, 2u, 3u, 4u)), vec4f(vec4u(thread) == vec4u(5u, 6u, 7u, 8u)));
    var sum = vec4f(0.0);
    for (var i = 0u; i < PATHS; i++) {
        let path = found[i];
        let factor = path.along * factor_of_light(path.direction, chosen, thread == 0u) +
                     path.sampled * factor_of_light(path.sampled_direction, chosen, thread == 0u);
        sum += vec4f(factor, luma(factor) * luma(factor));
    }
    means[9u * group.x + thread] = sum / f32(PATHS);
}

// Traces paths from probes, one a thread.
#include "bake/grid/batch.wgsl"
#include "shading/packing.wgsl"
#include "trace/directions.wgsl"
#include "trace/path.wgsl"

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x / PATHS_A_BATCH >= params.batches {
        return;
    }
    let batch = batches[id.x / PATHS_A_BATCH];
    var random = start_sampler(params.first_stream + batch.probe, batch.first_path + id.x % PATHS_A_BATCH);
    let direction = sample_sphere(next_2d(&random));
    let arrivals = gather(Receiver(batch.position, vec3f(0.0), vec3f(0.0), direction, random), true);
    let is_lit = !arrivals.is_unbaked && any(arrivals.sampled > vec3f(0.0));
    found[id.x] = Found(4.0 * PI * arrivals.emitted, pack2x16snorm(to_octahedral(direction)),
                        select(vec3f(0.0), arrivals.sampled, is_lit),
                        pack2x16snorm(to_octahedral(select(direction, arrivals.sampled_direction, is_lit))),
                        4.0 * PI * arrivals.gathered);
}

// What capture.wgsl hands to sum.wgsl.

const PATHS_A_BATCH = 32u;

struct Batch {
    position: vec3f,
    probe: u32,
    first_path: u32,
}

// What one path found, as lights: along its own direction, and along that of its light sample.
struct Found {
    emitted: vec3f,
    direction: u32,
    sampled: vec3f,
    sampled_direction: u32,
    gathered: vec3f,
}

struct Params {
    batches: u32,
    first_stream: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> batches: array<Batch>;
@group(0) @binding(2) var<storage, read_write> found: array<Found>;

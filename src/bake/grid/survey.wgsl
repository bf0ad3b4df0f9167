// Finds what each point of a lattice sees in one direction. A thread walks a whole line, with a ray for each surface.
#include "trace/contact.wgsl"

// In steps. An edge is this much longer at each end, so that a surface through a point blocks both of its edges.
const OVERLAP = 0.004;
// Sight in lattice.hpp.
const DISTANCE_STEPS = 62.0;
const NOTHING = 0u;
const FRONT = 1u;
const BACK = 2u;
const ONE_SIDED_BACK = 3u;

struct Params {
    to_scene: mat4x4f,
    points: vec3u,
    direction: u32,  // +x, -x, +y, -y, +z, -z
    first_line: u32,
    end_line: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> sights: array<u32>;

fn pack_surface(contact: Contact) -> u32 {
    let normal = normalize((vec4f(contact.normal, 0.0) * params.to_scene).xyz);
    let side = select(FRONT, select(BACK, ONE_SIDED_BACK, contact.is_one_sided), contact.is_back);
    return pack4x8snorm(vec4f(normal, 0.0)) | (side << 30u);
}

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let line = params.first_line + id.x;
    if line >= params.end_line {
        return;
    }
    let axis = params.direction / 2u;
    let backwards = params.direction % 2u == 1u;
    let count = params.points[axis];
    let width = params.points[(axis + 1u) % 3u];
    var point = vec3u();
    point[(axis + 1u) % 3u] = line % width;
    point[(axis + 2u) % 3u] = line / width;
    point[axis] = select(0u, count - 1u, backwards);
    let start = (params.to_scene * vec4f(vec3f(point), 1.0)).xyz;
    let stride = params.to_scene[axis].xyz * select(1.0, -1.0, backwards);
    let reach = 2.0 * f32(count) * length(stride);  // not as far as a sky dome

    for (var i = 0u; i < count;) {
        let begin = f32(i) - OVERLAP;
        let contact = first_triangle(Ray(start + begin * stride, normalize(stride), reach));
        let end = begin + min(contact.distance, reach) / length(stride);
        let surface = select(NOTHING, pack_surface(contact), contact.distance < reach);
        for (var blocked = false; !blocked && i < count; i++) {
            blocked = end - f32(i) <= 1.0 + OVERLAP;
            let distance = select(DISTANCE_STEPS + 1.0, round(saturate(end - f32(i)) * DISTANCE_STEPS), blocked);
            point[axis] = select(i, count - 1u - i, backwards);
            let index = point.x + params.points.x * (point.y + params.points.y * point.z);
            sights[index] = surface | (u32(distance) << 24u);
        }
    }
}

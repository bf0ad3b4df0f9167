// Finds the first surface along each ray of a list.
#include "trace/contact.wgsl"

// Sightline in survey.hpp. The ray is given, and the rest is filled in.
struct Sightline {
    origin: vec3f,
    distance: f32,  // the ray's reach at first; negative for a miss
    direction: vec3f,
    is_back: u32,
    normal: vec3f,
    is_one_sided: u32,
}

@group(0) @binding(0) var<storage, read_write> sightlines: array<Sightline>;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&sightlines) {
        return;
    }
    let line = sightlines[id.x];
    let contact = first_surface(Ray(line.origin, line.direction, line.distance));
    let distance = select(-1.0, contact.distance, contact.distance < line.distance);
    sightlines[id.x] = Sightline(line.origin, distance, line.direction, u32(contact.is_back), contact.normal,
                                 u32(contact.is_one_sided));
}

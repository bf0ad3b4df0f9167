// Traces given rays, for comparison with Embree.
#include "trace/contact.wgsl"

@group(0) @binding(0) var<storage> rays: array<mat2x4f>;
@group(0) @binding(1) var<storage, read_write> contacts: array<vec4f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&contacts) {
        let contact = first_triangle(Ray(rays[id.x][0].xyz, rays[id.x][1].xyz, FAR));
        contacts[id.x] = vec4f(contact.normal * select(1.0, -1.0, contact.is_back), contact.distance);
    }
}

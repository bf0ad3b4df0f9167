// glTF's lamps have no size. This gives each one that is baked a size that suits the space that it lights, and that
// reaches through no surface.
#include "gpu_scene/light.wgsl"
#include "trace/contact.wgsl"
#include "trace/directions.wgsl"

@group(0) @binding(0) var<storage, read_write> sized_lights: array<Light>;

const RAYS = 64u;
// A lamp of 5 cm radius, 2 m from what it lights.
const RADIUS_OVER_THROW = 0.025;

// From just behind the lamp, so that a surface in which it lies is met too.
fn distance_along(position: vec3f, direction: vec3f) -> f32 {
    let behind = 0x1p-20f * dot(abs(position), vec3f(1.0)) + 1e-12;
    return first_surface(Ray(position - direction * behind, direction, FAR)).distance;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&sized_lights) || sized_lights[id.x].radius >= 0.0 {
        return;
    }
    let light = sized_lights[id.x];
    let is_spot = light.cone_scale > 0.0;
    var nearest = FAR;
    var throws = vec2f(0.0);  // their logarithms, and their count
    // A spot light is a disc, which only what is in its own plane can cut. That takes a second round of rays.
    for (var i = 0u; i < select(RAYS, 2u * RAYS, is_spot); i++) {
        let is_rim = i >= RAYS;
        let rim = basis_around(light.axis) * vec3f(sample_disc(vec2f(1.0, f32(i) / f32(RAYS))), 0.0);
        let direction = select(sample_sphere(hammersley(i % RAYS, RAYS)), rim, is_rim);
        let distance = distance_along(light.position, direction);
        if distance < FAR && !is_rim && !(is_spot && dot(direction, light.axis) < 0.5) {
            throws += vec2f(log2(distance), 1.0);
        }
        nearest = min(nearest, select(FAR, distance, is_rim == is_spot));
    }
    let typical_throw = select(0.0, exp2(throws.x / max(throws.y, 1.0)), throws.y > 0.0);
    sized_lights[id.x].radius = min(RADIUS_OVER_THROW * typical_throw, 0.5 * nearest);
}

// glTF's lamps have no size. This gives each one that is baked a size that suits the space that it lights, and that
// reaches through no surface.
#include "gpu_scene/light.wgsl"
#include "trace/directions.wgsl"
#include "trace/traversal.wgsl"

@group(0) @binding(0) var<storage, read_write> sized_lights: array<Light>;

const RAYS = 64u;
// A lamp of 5 cm radius, 2 m from what it lights.
const RADIUS_OVER_THROW = 0.025;

fn distance_along(origin: vec3f, direction: vec3f) -> f32 {
    return trace(Ray(origin, direction, FAR), Query()).distance;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&sized_lights) || sized_lights[id.x].radius >= 0.0 {
        return;
    }
    let light = sized_lights[id.x];
    let is_spot = light.cone_scale > 0.0;
    var nearest = FAR;
    var throws = vec2f(0.0);
    for (var i = 0u; i < RAYS; i++) {
        let direction = sample_sphere(hammersley(i, RAYS));
        var distance = distance_along(light.position, direction);
        if distance < FAR && !(is_spot && dot(direction, light.axis) < 0.0) {
            throws += vec2f(distance, 1.0);
        }
        // A spot light is a disc, which only what is in its own plane can cut.
        if is_spot {
            let rim = vec3f(sample_disc(vec2f(1.0, f32(i) / f32(RAYS))), 0.0);
            distance = distance_along(light.position, basis_around(light.axis) * rim);
        }
        nearest = min(nearest, distance);
    }
    sized_lights[id.x].radius = min(RADIUS_OVER_THROW * throws.x / max(throws.y, 1.0), 0.5 * nearest);
}

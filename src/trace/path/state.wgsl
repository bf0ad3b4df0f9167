// A path on its way, and the light that it has found.
#include "trace/lights.wgsl"

// What one path and one light sample bring to a receiver.
struct Arrivals {
    sampled: vec3f,  // the light sample's illuminance over its density, without the receiver's cosine
    sampled_direction: vec3f,
    is_unbaked: bool,  // it is of a light whose direct light the renderer adds
    emitted: vec3f,    // radiance along the direction, straight from sources that are sampled too
    gathered: vec3f,   // all other radiance along it
    distance: f32,     // to the first surface along it, or FAR
    is_back: bool,
    is_one_sided: bool,
}

struct Path {
    random: Sampler,
    bounces: u32,

    ray: Ray,
    throughput: vec3f,     // zero once it has ended
    density: f32,          // with which the ray was drawn; FAR for a camera's
    normal: vec3f,         // where it starts
    sees_backdrops: bool,  // it has met only mirrors
    diffuse_share: vec3f,  // of the first surface's reflection

    shadow_ray: Ray,
    carried: vec3f,  // what the shadow ray brings if nothing is in its way; zero if there is none
    carried_diffuse_share: vec3f,

    arrivals: Arrivals,
    diffuse: vec3f,  // the part of `arrivals.gathered` that the first surface reflected diffusely
    first_albedo: vec3f,
    first_normal: vec3f,
}

// By way of a copy, as naga cannot pass a pointer to a member.
fn draw(path: ptr<function, Path>) -> vec2f {
    var random = (*path).random;
    let point = next_2d(&random);
    (*path).random = random;
    return point;
}

fn collect(path: ptr<function, Path>, light: vec3f, diffuse_share: vec3f) {
    (*path).arrivals.gathered += light;
    (*path).diffuse += light * diffuse_share;
}

// The ray has met a source, which `sample_light` would have drawn with that density.
fn collect_source(path: ptr<function, Path>, radiance: vec3f, density: f32) {
    let light = (*path).throughput * radiance * share_of((*path).density, density);
    if (*path).bounces == 0u && (density > 0.0 || (*path).density == FAR) {
        (*path).arrivals.emitted += light;
    } else {
        collect(path, light, (*path).diffuse_share);
    }
}

fn deliver_light(path: ptr<function, Path>) {
    if (*path).bounces == 0u {
        (*path).arrivals.sampled = (*path).carried;
    } else {
        collect(path, (*path).carried, (*path).carried_diffuse_share);
    }
    (*path).carried = vec3f(0.0);
}

// The diffuse share of the first surface's reflection, which later surfaces leave as it is.
fn diffuse_share(path: ptr<function, Path>, reflected: Reflected) -> vec3f {
    let share = reflected.diffuse / max(reflected.diffuse + reflected.specular, vec3f(1e-30));
    return select((*path).diffuse_share, share, (*path).bounces == 0u);
}

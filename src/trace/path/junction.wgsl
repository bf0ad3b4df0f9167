// Where a path draws its next two rays.
#include "trace/path/state.wgsl"
#include "trace/scatter.wgsl"

const MOST_BOUNCES = 64u;
// A ray drawn with a density above this is as good as mirrored: it sees what a camera sees.
const MIRROR_DENSITY = 10.0;

// A point from which a path is about to draw a light and a direction.
struct Junction {
    kind: u32,
    brdf: Brdf,
    position: vec3f,
    face_normal: vec3f,
    roulette: f32,
}

const NO_JUNCTION = 0u;
const AT_RECEIVER = 1u;  // it has no BRDF but a normal, and the direction is given
const AT_SURFACE = 2u;
const AT_LIGHTMAP = 3u;  // only the light that the lightmap lacks is wanted
const PASSED_THROUGH = 4u;

fn receiver_density(normal: vec3f, direction: vec3f) -> f32 {
    return select(max(dot(normal, direction), 0.0) / PI, 0.25 / PI, all(normal == vec3f(0.0)));
}

fn draw_shadow_ray(path: ptr<function, Path>, at: Junction) {
    let light = sample_light(at.position, at.brdf.normal, draw(path));
    var density = receiver_density(at.brdf.normal, light.direction);
    var response = vec3f(f32(density > 0.0));
    if at.kind == AT_RECEIVER {
        (*path).arrivals.sampled_direction = light.direction;
        (*path).arrivals.is_unbaked = light.is_unbaked;
    } else {
        // No ray can hit a punctual light, so its caustics would be sparks that never settle. They are blurred instead.
        let blur = select(0.04, 0.25 * light.size * light.size, (*path).sees_backdrops);
        let reflected = evaluate_brdf(at.brdf, light.direction, select(0.0, blur, light.density == 0.0));
        let counts = dot(light.direction, at.face_normal) > 0.0 && (light.is_unbaked || at.kind == AT_SURFACE);
        density = brdf_density(at.brdf, light.direction);
        response = select(vec3f(0.0), reflected.diffuse + reflected.specular, counts);
        (*path).carried_diffuse_share = diffuse_share(path, reflected);
    }
    let share = select(share_of(light.density, density), 1.0, light.density == 0.0);
    (*path).shadow_ray = light.shadow_ray;
    (*path).carried = (*path).throughput * response * light.illuminance * share;
}

fn draw_bounce(path: ptr<function, Path>, at: Junction) {
    let brdf = at.brdf;
    let direction = sample_brdf(brdf, draw(path));
    let reflected = evaluate_brdf(brdf, direction, 0.0);
    (*path).density = brdf_density(brdf, direction);
    (*path).ray = Ray(at.position, above_face(direction, at.face_normal), FAR);
    (*path).normal = brdf.normal;
    (*path).sees_backdrops &= (*path).density > MIRROR_DENSITY;
    (*path).diffuse_share = diffuse_share(path, reflected);
    (*path).throughput *= (reflected.diffuse + reflected.specular) / max((*path).density, 1e-20);
    (*path).bounces++;

    let survival = select(min(2.0 * max_channel((*path).throughput), 1.0), 1.0, (*path).bounces < 2u);
    let goes_on = at.roulette < survival && (*path).bounces < MOST_BOUNCES && at.kind == AT_SURFACE;
    (*path).throughput *= select(0.0, 1.0 / max(survival, 1e-20), goes_on);
}

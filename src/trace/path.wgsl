// The path tracer. At each surface it draws one light and one direction, and weighs the two by multiple importance
// sampling. Shadow rays and bounces take turns in one loop, so that the shader holds a single copy of the traversal.
#include "trace/contact.wgsl"
#include "trace/path/meeting.wgsl"

const MOST_RAYS = 256;

// A point that takes light.
struct Receiver {
    position: vec3f,
    face_normal: vec3f,
    normal: vec3f,     // zero: it takes light from all round
    direction: vec3f,  // drawn by the cosine to `normal`, or evenly if all round
    random: Sampler,
}

// Radiance towards a camera, by what the first surface does.
struct Seen {
    emissive: vec3f,
    diffuse: vec3f,
    specular: vec3f,
    distance: f32,
}

fn follow_from(path: ptr<function, Path>, start: Junction, use_lightmaps: bool) {
    var at = start;
    var passed = 0.0;
    for (var rays = 0; rays < MOST_RAYS; rays++) {
        if at.kind != NO_JUNCTION && at.kind != PASSED_THROUGH {
            draw_shadow_ray(path, at);
            if at.kind != AT_RECEIVER {
                draw_bounce(path, at);
            }
        }
        let is_shadow = max_channel((*path).carried) > 0.0;
        var ray = (*path).ray;
        if is_shadow {
            ray = (*path).shadow_ray;
        } else if !(max_channel((*path).throughput) > 0.0) {
            break;
        }
        // Like a rasterizer, a camera looks through the backs of one-sided surfaces. They still block light.
        let hit = trace(ray, Query(passed, select(0u, LINK_ONE_SIDED, (*path).density == FAR), is_shadow));
        at = Junction();
        if hit.link == NO_LINK {
            if is_shadow {
                deliver_light(path);
            } else {
                meet_sky(path);
            }
        } else if is_shadow && (hit.link & LINK_CLEAR) == 0u {
            (*path).carried = vec3f(0.0);
        } else {
            at = meet_surface(path, ray, hit, is_shadow, use_lightmaps);
        }
        // A shadow ray that is spent hands over to the next ray, which starts afresh.
        let goes_on = at.kind == PASSED_THROUGH && (!is_shadow || max_channel((*path).carried) > 0.0);
        passed = select(0.0, hit.distance, goes_on);
    }
}

fn follow(path: ptr<function, Path>, use_lightmaps: bool) {
    follow_from(path, Junction(), use_lightmaps);
}

fn start_path(ray: Ray, random: Sampler, density: f32) -> Path {
    var path: Path;
    path.random = random;
    path.ray = ray;
    path.throughput = vec3f(1.0);
    path.density = density;
    path.sees_backdrops = density == FAR;
    path.arrivals.distance = FAR;
    return path;
}

// With `use_lightmaps`, a path ends at the first surface whose light a bake has found, and takes that light.
fn gather(receiver: Receiver, use_lightmaps: bool) -> Arrivals {
    let ray = Ray(receiver.position, above_face(receiver.direction, receiver.face_normal), FAR);
    var path = start_path(ray, receiver.random, receiver_density(receiver.normal, receiver.direction));
    path.normal = receiver.normal;
    var start: Junction;
    start.kind = AT_RECEIVER;
    start.brdf.normal = receiver.normal;
    start.position = receiver.position;
    follow_from(&path, start, use_lightmaps);

    path.arrivals.sampled = sanitize(path.arrivals.sampled);
    path.arrivals.emitted = sanitize(path.arrivals.emitted);
    path.arrivals.gathered = sanitize(path.arrivals.gathered);
    return path.arrivals;
}

fn look(ray: Ray, random: Sampler, use_lightmaps: bool) -> Seen {
    var path = start_path(ray, random, FAR);
    follow(&path, use_lightmaps);
    return Seen(sanitize(path.arrivals.emitted), sanitize(path.diffuse),
                sanitize(path.arrivals.gathered - path.diffuse), path.arrivals.distance);
}

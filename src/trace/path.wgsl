// The path tracer. At each surface it draws one light and one direction, and weighs the two by multiple importance
// sampling. Shadow rays and bounces take turns in one loop, so that the shader holds a single copy of the traversal.
#include "trace/contact.wgsl"
#include "trace/light_cache.wgsl"
#include "trace/lights.wgsl"
#include "trace/scatter.wgsl"

@group(0) @binding(33) var light_cache: texture_2d_array<u32>;

const MOST_BOUNCES = 64u;
const EXACT_BOUNCES = 4u;
const MOST_RAYS = 256;
// A ray drawn with a density above this is as good as mirrored: it sees what a camera sees.
const MIRROR_DENSITY = 10.0;

// A point that takes light.
struct Receiver {
    position: vec3f,
    face_normal: vec3f,
    normal: vec3f,     // zero: it takes light from all round
    direction: vec3f,  // drawn by the cosine to `normal`, or evenly if all round
    random: Sampler,
}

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

// Radiance towards a camera, by what the first surface does.
struct Seen {
    emissive: vec3f,
    diffuse: vec3f,
    specular: vec3f,
    distance: f32,
}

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

fn meet_sky(path: ptr<function, Path>) {
    let direction = (*path).ray.direction;
    if (*path).density == FAR {
        collect_source(path, background_radiance(direction), 0.0);
    } else {
        collect_source(path, sky_radiance(direction), density_of_sky((*path).normal, direction));
    }
    (*path).throughput = vec3f(0.0);
}

fn deliver_light(path: ptr<function, Path>) {
    if (*path).bounces == 0u {
        (*path).arrivals.sampled = (*path).carried;
    } else {
        collect(path, (*path).carried, (*path).carried_diffuse_share);
    }
    (*path).carried = vec3f(0.0);
}

fn cached_irradiance(face: Face, point: Interpolated, is_back: bool) -> vec4f {
    let layer = (placements[face.placement].lightmap_layers >> select(0u, 16u, is_back)) & 0xffffu;
    if layer == NO_LAYER {
        return vec4f(0.0);
    }
    let size = vec2f(textureDimensions(light_cache));
    let uv = placements[face.placement].to_lightmap * vec3f(point.lightmap_uv, 1.0);
    let cached = unpack_cached(textureLoad(light_cache, vec2u(clamp(uv * size, vec2f(0.0), size - 1.0)), layer, 0).xy);
    return vec4f(cached.rgb * placements[face.placement].lightmap_scale, cached.a);
}

// The diffuse share of the first surface's reflection, which later surfaces leave as it is.
fn diffuse_share(path: ptr<function, Path>, reflected: Reflected) -> vec3f {
    let share = reflected.diffuse / max(reflected.diffuse + reflected.specular, vec3f(1e-30));
    return select((*path).diffuse_share, share, (*path).bounces == 0u);
}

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

fn meet_surface(path: ptr<function, Path>, ray: Ray, hit: Hit, is_shadow: bool, use_lightmaps: bool) -> Junction {
    var at: Junction;
    at.kind = PASSED_THROUGH;
    let face = face_of(hit);
    let point = interpolate(face, hit.weights);
    // Light that has been scattered once shows no trace of a normal map.
    let shows_detail = !is_shadow && (*path).sees_backdrops;
    let textured = textured_material(face, point, SURFACE_ROLES | (u32(shows_detail) << NORMAL));
    let surface = textured.surface;
    let flags = placements[face.placement].flags;
    if (flags & PLACED_BACKDROP) != 0u {
        if shows_detail {
            collect_source(path, surface.base_color * (surface.opacity * scene.nit), 0.0);
            (*path).throughput *= 1.0 - surface.opacity;
        }
        return at;
    }

    let is_back = dot(face.normal, ray.direction) > 0.0;
    let is_one_sided = (hit.link & LINK_ONE_SIDED) != 0u;
    let is_hidden = (is_back && is_one_sided) || ((flags & PLACED_UNSEEN) != 0u && (*path).density == FAR);
    if !is_shadow && !is_hidden && max_channel(surface.emissive) > 0.0 {
        collect_source(path, emission(surface, flags), density_of_emitter(ray, (*path).normal, hit, face));
    }

    var normal = smooth_normal(face, hit.weights);
    if shows_detail {
        normal = mapped_normal(face, point, normal, textured.normal_texel);
    }
    let side = select(1.0, -1.0, is_back);
    var brdf = make_brdf(surface, normal * side, -ray.direction, brdf_table, linear_clamp);
    let passing = mix(vec3f(1.0), brdf.transmittance, surface.opacity);
    if is_shadow {
        (*path).carried *= passing;
        return at;
    }

    let random = draw(path);
    let albedo = brdf.diffuse_albedo + brdf.specular_albedo;
    let passing_chance = luma(passing) / max(luma(passing + albedo * surface.opacity), 1e-20);
    if random.x < passing_chance {
        (*path).throughput *= passing / passing_chance;
        return at;
    }
    (*path).throughput *= surface.opacity / (1.0 - passing_chance);
    if (*path).bounces == 0u {
        (*path).arrivals.distance = hit.distance;
        (*path).arrivals.is_back = is_back;
        (*path).arrivals.is_one_sided = is_one_sided;
        (*path).first_albedo = albedo;
        (*path).first_normal = face.normal * side;
    }

    // Over many bounces, the uneven weights of a rough lobe multiply into sparks. Its shape no longer shows by then.
    let is_rough = surface.roughness > 0.6;
    if is_rough && (*path).bounces >= EXACT_BOUNCES {
        brdf.diffuse_albedo = albedo;
        brdf.specular_albedo = vec3f(0.0);
        brdf.multiple_scattering = vec3f(0.0);
    }

    // Irradiance cannot say what a shiny surface reflects, unless that is little beside its diffuse light.
    var cached = vec4f(0.0);
    if use_lightmaps && (is_rough || specular_share(brdf) < 0.5) {
        cached = cached_irradiance(face, point, is_back);
        let share = diffuse_share(path, Reflected(brdf.diffuse_albedo, brdf.specular_albedo));
        collect(path, (*path).throughput * albedo * cached.rgb / PI, share);
    }
    (*path).throughput *= f32(cached.a != CACHED_ALL);

    // Stepping back along the ray keeps a hit on the edge of a room inside it.
    let position = face.corner + face.edges * hit.weights + face.normal * (side * clearance(face)) -
                   ray.direction * (hit.distance * 0x1p-16f);
    let kind = select(select(AT_SURFACE, AT_LIGHTMAP, cached.a == CACHED_BAKED), NO_JUNCTION, cached.a == CACHED_ALL);
    return Junction(kind, brdf, position, face.normal * side, random.y);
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
    return Seen(sanitize(path.arrivals.emitted), sanitize(path.diffuse), sanitize(path.arrivals.gathered - path.diffuse),
                path.arrivals.distance);
}

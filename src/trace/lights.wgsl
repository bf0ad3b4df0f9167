// Draws one sample from all of a scene's light: its suns, its sky, and its lamps and emissive triangles.
#include "gpu_scene/light.wgsl"
#include "trace/directions.wgsl"
#include "trace/light_tree.wgsl"
#include "trace/sky.wgsl"
#include "trace/surface.wgsl"

@group(0) @binding(31) var<storage> lights: array<Light>;

struct LightSample {
    direction: vec3f,
    illuminance: vec3f,  // on a surface that faces it, over the sample's density; zero if there is none
    density: f32,        // by solid angle; 0 for a light that no ray can hit
    shadow_ray: Ray,
    size: f32,  // in radians, if no ray can hit it
    is_unbaked: bool,
}

fn faces(normal: vec3f, direction: vec3f) -> bool {
    return dot(normal, direction) > 0.0 || all(normal == vec3f(0.0));
}

fn sun_weight(index: u32, normal: vec3f) -> f32 {
    return select(0.0, luma(lights[index].intensity), faces(normal, -lights[index].axis));
}

fn total_sun_weight(normal: vec3f) -> f32 {
    var total = 0.0;
    for (var i = 0u; i < scene.sun_count; i++) {
        total += sun_weight(i, normal);
    }
    return total;
}

// The chances of the suns, the sky and the tree. Indoors, which is brightest says little about which is seen, so they
// share alike; and halves and quarters divide a run of low-discrepancy samples exactly.
fn source_chances(normal: vec3f) -> vec3f {
    let present = vec3f(vec3(total_sun_weight(normal) > 0.0, scene.sky_cells != 0u, scene.has_light_tree != 0u));
    let weights = present * vec3f(1.0, 1.0, 1.0 + present.x * present.y);
    return weights / max(dot(weights, vec3f(1.0)), 1.0);
}

// A light's size softens its shadow, and changes nothing else.
fn sample_punctual(light: Light, position: vec3f, random: vec2f) -> LightSample {
    let incident = incident_light(light, position);
    let is_directional = (light.flags & LIGHT_DIRECTIONAL) != 0u;
    let facing = select(incident.direction, light.axis, light.cone_scale > 0.0);
    let center = select(light.position - position, incident.direction, is_directional);
    let offset = center + basis_around(facing) * vec3f(sample_disc(random) * light.radius, 0.0);
    // A lamp that lies in a surface is not shadowed by it.
    let reach = select(length(offset) * 0.9999, FAR, is_directional);
    return LightSample(incident.direction, incident.illuminance, 0.0,
                       Ray(position, direction_or(offset, incident.direction), reach),
                       select(0.0, light.radius, is_directional), (light.flags & LIGHT_IN_LIGHTMAP) == 0u);
}

fn triangle_areas(link: u32) -> vec2f {
    let pair = load_pair(link);
    return 0.5 * vec2f(length(cross(pair.ab, pair.ac)), length(cross(pair.ac, pair.ad)));
}

// By solid angle, of a point drawn evenly from a pair of triangles.
fn emitter_density(link: u32, distance: f32, cosine: f32) -> f32 {
    return distance * distance / max(dot(triangle_areas(link), vec2f(1.0)) * abs(cosine), 1e-30);
}

fn sample_emitter(link: u32, position: vec3f, random: vec2f) -> LightSample {
    let areas = triangle_areas(link);
    let first_share = areas.x / (areas.x + areas.y);
    let is_second = random.x >= first_share;
    let share = select(first_share, 1.0 - first_share, is_second);
    let root = sqrt(reuse(random.x, select(0.0, first_share, is_second), share));
    let hit = Hit(0.0, link | select(0u, LINK_SECOND, is_second), root * vec2f(random.y, 1.0 - random.y), NO_LINK);
    let face = face_of(hit);

    var sample: LightSample;
    let offset = face.corner + face.edges * hit.weights - position;
    let distance = length(offset);
    sample.direction = direction_or(offset, face.normal);
    let cosine = -dot(sample.direction, face.normal);
    sample.density = emitter_density(link, distance, cosine);
    let reach = distance * (1.0 - 0x1p-16f) - 2.0 * clearance(face) / max(abs(cosine), 1e-6);
    sample.shadow_ray = Ray(position, sample.direction, reach);
    if reach > 0.0 && (cosine > 0.0 || (link & LINK_ONE_SIDED) == 0u) {
        let surface = textured_material(face, interpolate(face, hit.weights), EMISSION_ROLES).surface;
        sample.illuminance = emission(surface, placements[face.placement].flags) / sample.density;
    }
    return sample;
}

// `normal` is zero for a point that takes light from all round.
fn sample_light(position: vec3f, normal: vec3f, random: vec2f) -> LightSample {
    let chances = source_chances(normal);
    var sample: LightSample;
    var picked = Branch(0u, 0.0);
    var rest = random.x;
    if rest < chances.x {
        let total = total_sun_weight(normal);
        rest /= chances.x;
        var below = 0.0;
        var share = 0.0;
        for (var i = 0u; i < scene.sun_count && below + share <= rest; i++) {
            below += share;
            share = sun_weight(i, normal) / total;
            picked = Branch(LINK_LAMP | i, chances.x * share);
        }
        rest = reuse(rest, below, max(share, 1e-30));
    } else if rest < chances.x + chances.y {
        let drawn = sample_sky(vec2f(reuse(rest, chances.x, chances.y), random.y));
        sample = LightSample(drawn.xyz, sky_radiance(drawn.xyz) / max(drawn.w, 1e-9), drawn.w,
                             Ray(position, drawn.xyz, FAR), 0.0, false);
        picked.chance = select(0.0, chances.y, drawn.w > 0.0);
    } else if chances.z > 0.0 {
        rest = reuse(rest, 1.0 - chances.z, chances.z);
        picked = descend_light_tree(position, normal, 0u, &rest);
        picked.chance *= chances.z;
    }

    if picked.chance <= 0.0 {
        return LightSample();
    }
    if picked.link >= LINK_LEAF {
        sample = sample_emitter(picked.link, position, vec2f(rest, random.y));
    } else if picked.link >= LINK_LAMP {
        sample = sample_punctual(lights[picked.link & LINK_INDEX], position, vec2f(rest, random.y));
    }
    sample.illuminance /= picked.chance;
    sample.density *= picked.chance;
    return sample;
}

// The densities with which `sample_light` would have drawn what a ray from that point has met.

fn density_of_sky(normal: vec3f, direction: vec3f) -> f32 {
    if scene.sky_cells == 0u {
        return 0.0;
    }
    return source_chances(normal).y * sky_density(direction);
}

fn density_of_emitter(ray: Ray, normal: vec3f, hit: Hit, face: Face) -> f32 {
    if face.light_trail == 0u {
        return 0.0;
    }
    var unused = 0.0;
    let chance = source_chances(normal).z * descend_light_tree(ray.origin, normal, face.light_trail, &unused).chance;
    return chance * emitter_density(hit.link, hit.distance, dot(ray.direction, face.normal));
}

// Veach's power heuristic: the share of a sample that was drawn with density `own`, and might have been with `other`.
fn share_of(own: f32, other: f32) -> f32 {
    let ratio = min(other / max(own, 1e-30), 1e15);
    return 1.0 / (1.0 + ratio * ratio);
}

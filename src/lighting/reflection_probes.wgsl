// Reflection probes as a specular source of the cascade. WGSL cannot pass a storage buffer to a function everywhere,
// so the including shader declares ReflectionProbeSet::index() as `var<storage> reflection_index: ReflectionIndex`.
#include "lighting/cascade.wgsl"
#include "lighting/reflections/layout.wgsl"
#include "lighting/reflections/lobe.wgsl"

// A part of space in which one probe is used. Volume in reflections/index.cpp.
struct ProbeVolume {
    to_probe: mat3x4f,  // the rows of a rigid transform; the boxes are in the space that it leads to
    low: vec3f,
    blend_distance: f32,
    high: vec3f,
    rank: u32,  // volumes are sorted by it; those of one rank are mixed, and hide later ranks
    walls_low: vec3f,
    layer: u32,
    walls_high: vec3f,
    scale: f32,     // turns texels into radiance
    parallax: f32,  // 1 with box projection, else 0
}

const PROBE_SLABS = 32u;
const PROBE_MASK_WORDS = 16u;

// Space is cut into slabs along each axis. A slab's mask has a bit for each volume that reaches into it.
struct ReflectionIndex {
    corner: vec3f,
    words: u32,  // of each mask that are in use
    slabs_per_metre: vec3f,
    masks: array<array<u32, PROBE_MASK_WORDS>, 3u * PROBE_SLABS>,
    volumes: array<ProbeVolume>,
}

// A point on a surface. Directions have unit length.
struct Reflector {
    position: vec3f,       // from the set's origin
    smooth_normal: vec3f,  // without the normal map
    normal: vec3f,
    view: vec3f,  // towards the eye
    roughness: f32,    // perceptual
    f0: f32,  // reflectance head on, which only shapes the lobe
    irradiance: vec4f,  // baked diffuse light at `normal`, and its coverage; zero turns normalisation off
}

struct ProbeInfluence {
    coverage: f32,
    share: f32,  // against the other volumes of its rank
}

fn distance_to_room(volume: ProbeVolume, position: vec3f) -> f32 {
    return length(position - clamp(position, volume.walls_low, volume.walls_high));
}

// A volume covers all of its box and fades out beyond it. A surface that turns its back on the box is the far side of
// a wall, so for it the fade ends at the box.
fn probe_influence(volume: ProbeVolume, position: vec3f, normal: vec3f) -> ProbeInfluence {
    let below = volume.low - position;
    let above = position - volume.high;
    let outside = max(below, above) / volume.blend_distance;
    let turned_away = smoothstep(vec3f(0.3), vec3f(0.9), select(-normal, normal, above > below));
    let reach = 1.0 - 1.01 * turned_away;
    let depth = reach - outside;
    let coverage = smoothstep(vec3f(0.0), vec3f(1.0), depth / (0.5 * reach + 0.02));
    let ramp = saturate(depth / 2.0);

    // Of probes that share a room the nearest counts most, and outside all rooms that of the nearest room.
    let size = volume.walls_high - volume.walls_low;
    let spread = 0.05 + dot(position, position) / dot(size, size);
    let beyond = distance_to_room(volume, position) / volume.blend_distance;
    let share = ramp.x * ramp.y * ramp.z / (spread * spread * (1.0 + beyond * beyond));
    return ProbeInfluence(coverage.x * coverage.y * coverage.z, share * share);
}

// A probe sees its room's open middle. Scaling it by the diffuse light here over the diffuse light there darkens it in
// corners: Lazarov, "Getting More Physical in Call of Duty: Black Ops II". A rough lobe is much like the diffuse one,
// and takes the whole ratio. A glossy one is never brightened, as box projection has found its windows already; and a
// mirror shows the same wall wherever it hangs, so it dims only where it is far darker.
fn normalise_reflection(radiance: vec3f, there: vec3f, here: vec3f, roughness: f32) -> vec3f {
    let least = 1e-3 * luma(here) + 1e-20;
    let ratio = (luma(here) + least) / (luma(there) + least);
    let sharp = radiance * min(mix(3.0, 1.0, saturate(roughness / 0.4)) * ratio, 1.0);
    // How the lobe differs from the diffuse one is known only at the probe, so only its root is trusted here.
    let blurred = here * sqrt((radiance + least) / (there + least));
    return mix(sharp, blurred, smoothstep(0.5, 0.9, roughness));
}

// Where to read a lobe that leaves `position`: its direction from the probe, and its alpha as the probe sees it.
// Lagarde and Zanuttini, "Local Image-based Lighting with Parallax-corrected Cubemaps".
fn project_on_walls(volume: ProbeVolume, position: vec3f, direction: vec3f, alpha: f32) -> vec4f {
    let gaps = select(position - volume.walls_low, volume.walls_high - position, direction > vec3f(0.0));
    let exits = gaps / max(abs(direction), vec3f(1e-6));
    // From outside the room a ray may miss its walls altogether.
    let distance = max(min(exits.x, min(exits.y, exits.z)), 4.0 * distance_to_room(volume, position));
    let wall = position + distance * direction;
    let wall_distance = max(length(wall), 1e-20);
    // A lobe's footprint on a near wall looks small from the probe. Wide lobes see no one wall, and are not projected.
    let projected = volume.parallax * (1.0 - alpha);
    return vec4f(direction_or(mix(direction, wall / wall_distance, projected), direction),
                 alpha * mix(1.0, min(distance / wall_distance, 1.0), projected * projected));
}

fn probe_radiance(layers: texture_2d_array<f32>, trilinear: sampler, volume: ProbeVolume, position: vec3f,
                  reflector: Reflector, lobe: SplitLobe) -> vec3f {
    let normal = vec4f(reflector.normal, 0.0) * volume.to_probe;
    let tangent = vec4f(lobe.tangent, 0.0) * volume.to_probe;
    var radiance = vec3f(0.0);
    for (var i = 0; i < LOBE_PARTS; i++) {
        let part = project_on_walls(volume, position, lobe.along[i] * tangent + lobe.up[i] * normal, lobe.alpha);
        let texel = textureSampleLevel(layers, trilinear, layer_uv(part.xyz), volume.layer, probe_mip(part.w));
        radiance += texel.rgb * (lobe.weights[i] * volume.scale);
    }

    let diffuse = textureSampleLevel(layers, trilinear, layer_uv(normal), volume.layer, PROBE_LAST_MIP);
    let there = diffuse.rgb * volume.scale;
    let here = reflector.irradiance.rgb / (PI * max(reflector.irradiance.a, 1e-6));
    return mix(radiance, normalise_reflection(radiance, there, here, reflector.roughness), reflector.irradiance.a);
}

// The volumes of one rank so far.
struct ProbeMixture {
    rank: u32,
    sum: vec4f,  // radiance times share, and share
    coverage: f32,
}

fn mixed_probes(mixture: ProbeMixture) -> vec4f {
    return vec4f(mixture.sum.rgb / max(mixture.sum.a, 1e-30), 1.0) * mixture.coverage;
}

// `layers` is ReflectionProbeSet::layers().
fn reflection_probes(layers: texture_2d_array<f32>, trilinear: sampler, reflector: Reflector) -> vec4f {
    let place = (reflector.position - reflection_index.corner) * reflection_index.slabs_per_metre;
    let slabs = vec3u(clamp(place, vec3f(0.0), vec3f(f32(PROBE_SLABS - 1u)))) + vec3u(0u, 1u, 2u) * PROBE_SLABS;
    let alpha = max(reflector.roughness * reflector.roughness, MIN_ALPHA);
    let lobe = split_lobe(reflector.normal, reflector.view, alpha, reflector.f0);
    var answer = vec4f(0.0);
    var mixture = ProbeMixture();
    for (var word = 0u; word < reflection_index.words; word++) {
        var bits = reflection_index.masks[slabs.x][word] & reflection_index.masks[slabs.y][word] &
                   reflection_index.masks[slabs.z][word];
        for (; bits != 0u; bits &= bits - 1u) {
            let volume = reflection_index.volumes[32u * word + firstTrailingBit(bits)];
            if volume.rank != mixture.rank {
                answer = fall_back(answer, mixed_probes(mixture));
                if answer.a >= 1.0 {
                    return answer;
                }
                mixture = ProbeMixture(volume.rank, vec4f(0.0), 0.0);
            }
            let position = vec4f(reflector.position, 1.0) * volume.to_probe;
            let influence = probe_influence(volume, position, vec4f(reflector.smooth_normal, 0.0) * volume.to_probe);
            if influence.coverage > 0.0 {
                let radiance = probe_radiance(layers, trilinear, volume, position, reflector, lobe);
                mixture.sum += vec4f(radiance, 1.0) * influence.share;
                mixture.coverage = max(mixture.coverage, influence.coverage);
            }
        }
    }
    return fall_back(answer, mixed_probes(mixture));
}

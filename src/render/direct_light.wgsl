// Sums the punctual lights that can reach a pixel's cluster.
#include "render/shadow.wgsl"

// On each axis; `slab_count` in light_clusters.hpp.
const SLABS = 32u;

// Where the bit masks of a point's three slabs start. Its cluster's lights are those in all three.
fn slab_offsets(in: Varyings) -> vec3u {
    let across = (in.clip.xy / in.clip.w * 0.5 + 0.5) * f32(SLABS);
    let along = log2(max(dot(in.from_eye, frame.forward) / frame.first_slab_depth, 1.0)) * frame.slabs_per_octave;
    let slab = vec3u(clamp(vec3f(across, along), vec3f(0.0), vec3f(f32(SLABS - 1u))));
    return (slab + vec3u(0u, SLABS, 2u * SLABS)) * frame.light_words;
}

// `normal_variance` is the spread of normals within the pixel, in alpha squared. `baked_weight` is the share of the
// `baked` lights that the cascade has left open.
fn direct_light(in: Varyings, point: SurfacePoint, brdf: Brdf, normal_variance: f32, baked_weight: f32) -> Reflected {
    let position = frame.eye + in.from_eye;
    let slabs = slab_offsets(in);
    var sum = Reflected();
    // Baked lights come last in the list.
    let count = select(frame.unbaked_light_count, 32u * frame.light_words, baked_weight > 1e-4);
    for (var word = 0u; 32u * word < count; word++) {
        var bits = light_slabs[slabs.x + word] & light_slabs[slabs.y + word] & light_slabs[slabs.z + word];
        bits = extractBits(bits, 0u, min(count - 32u * word, 32u));
        for (; bits != 0u; bits &= bits - 1u) {
            let light = lights[32u * word + firstTrailingBit(bits)];
            let incident = incident_light(light, position);
            if dot(incident.direction, brdf.normal) * max_channel(incident.illuminance) <= 0.0 {
                continue;
            }
            let visibility = light_visibility(light, incident.direction, position, point);
            if visibility == 0.0 {
                continue;
            }
            let weight = select(1.0, baked_weight, (light.flags & LIGHT_IN_LIGHTMAP) != 0u);
            let illuminance = incident.illuminance * (visibility * weight);
            // A half vector turns half as far as the direction to the light.
            let size = select(0.0, light.radius, (light.flags & LIGHT_DIRECTIONAL) != 0u);
            let source_variance = 0.25 * size * size;
            let reflected = evaluate_brdf(brdf, incident.direction, normal_variance + source_variance);
            sum.diffuse += reflected.diffuse * illuminance;
            sum.specular += reflected.specular * illuminance;
        }
    }
    return sum;
}

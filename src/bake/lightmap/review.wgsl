// Between passes: finds the texels that are buried, hands the others' light to the next pass, and measures the noise.
#include "bake/lightmap/groups.wgsl"
#include "trace/light_cache.wgsl"

@group(0) @binding(4) var cache: texture_storage_2d_array<rg32uint, write>;

// Light sampling is so evenly spread that it settles far sooner than its variance says.
const DIRECT_VARIANCE_WEIGHT = 0.25;

// Texels that have found no light show no noise, though theirs may be the worst. These stand in for it.
const NOISE_OF_A_DARK_ROOM = 5.0;
const NOISE_BEHIND_FACES = 1.3;  // most likely inside a large solid

// What a texel adds to its group's noise. All is 0 if it is buried.
struct Share {
    mean: f32,
    variance: f32,  // of one sample
    count: f32,
    noise_if_dark: f32,
}

var<workgroup> shares: array<Share, GROUP_SIZE>;

fn review_texel(index: u32) -> Share {
    let texel = texels[index];
    let total = sums[index];
    let estimate = estimate_from(total);
    let light = (total.direct + total.gathered + total.unbaked) / total.samples;
    let back_share = total.back_faces / total.samples;
    let room = estimate.mean_distance / texel.width;

    let is_sealed_in = back_share > 0.6 && room < 8.0 && max_channel(light) == 0.0;
    let is_buried = is_sealed_in || (back_share > 0.4 && (total.hazards & HAZARD_BEHIND_A_FACE) != 0u);
    sums[index].is_buried = u32(is_buried);

    // These would carry light through a wall, darkness out of one, or the glare behind a lamp out of its crevice.
    let is_behind_a_lamp = room < 1.5 && luma(total.direct + total.unbaked) > 0.5 * luma(total.gathered);
    let is_unsafe = (total.hazards & HAZARD_SPLIT) != 0u || (is_buried && (total.hazards & HAZARD_CUT) != 0u) ||
                    is_behind_a_lamp;
    let cached = select(pack_cached(light, CACHED_ALL), vec4u(0u), is_unsafe);
    textureStore(cache, texel_xy(texel), texel_layer(texel), cached);
    if is_buried {
        return Share();
    }

    // The inside of a double-sided chair leg is dim and noisy, and seldom seen.
    let is_cavity = (texel.layer_and_flags & TEXEL_BACK) != 0u && back_share > 0.6 && room < 16.0;
    let variance = (estimate.gathered_variance + DIRECT_VARIANCE_WEIGHT * estimate.direct_variance) * total.samples;
    let noise_if_dark = select(NOISE_OF_A_DARK_ROOM, NOISE_BEHIND_FACES, back_share > 0.6);
    return Share(luma(estimate.direct + estimate.gathered), select(variance, 0.0, is_cavity), 1.0,
                 select(noise_if_dark, 0.0, is_cavity || room < 4.0 || estimate.nearest > 1e29));
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = texel_index(workgroup, thread);
    shares[thread] = Share();
    if index < params.texel_count {
        shares[thread] = review_texel(index);
    }
    workgroupBarrier();
    if thread == 0u {
        var total = vec4f(0.0);
        for (var i = 0u; i < GROUP_SIZE; i++) {
            total += vec4f(shares[i].mean, shares[i].variance, shares[i].count, shares[i].noise_if_dark);
        }
        let noise = select(total.w / max(total.z, 1.0), sqrt(total.y * total.z) / max(total.x, 1e-30), total.x > 0.0);
        groups[params.first_group + workgroup.x].noise = select(-1.0, noise, total.z > 0.0);
    }
}

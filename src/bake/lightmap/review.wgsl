// Between passes: finds the texels that are buried, hands the others' light to the next pass, and measures the noise.
#include "bake/lightmap/groups.wgsl"
#include "trace/light_cache.wgsl"

@group(0) @binding(4) var cache: texture_storage_2d_array<rg32uint, write>;

// Light sampling is so evenly spread that it settles far sooner than its variance says.
const DIRECT_VARIANCE_WEIGHT = 0.25;

var<workgroup> shares: array<vec3f, GROUP_SIZE>;

// Its mean, the variance of one sample, and 1; or zeros if it is buried.
fn review_texel(index: u32) -> vec3f {
    let total = sums[index];
    let light = (total.direct + total.gathered + total.unbaked) / total.samples;
    let back_share = total.back_faces / total.samples;
    let is_sealed_in = back_share > 0.6 && max_channel(light) == 0.0;
    let is_buried = is_sealed_in || (back_share > 0.4 && (total.hazards & HAZARD_BEHIND_A_FACE) != 0u);
    sums[index].is_buried = u32(is_buried);

    // These would carry light through a wall, darkness out of one, or the glare behind a lamp out of its crevice.
    let estimate = estimate_from(total);
    let is_behind_a_lamp = estimate.mean_distance < 1.5 * texels[index].width &&
                           luma(total.direct + total.unbaked) > 0.5 * luma(total.gathered);
    let is_unsafe = (total.hazards & HAZARD_SPLIT) != 0u || (is_buried && (total.hazards & HAZARD_CUT) != 0u) ||
                    is_behind_a_lamp;
    let cached = select(pack_cached(light, CACHED_ALL), vec4u(0u), is_unsafe);
    textureStore(cache, texel_xy(texels[index]), texel_layer(texels[index]), cached);

    let variance = (estimate.gathered_variance + DIRECT_VARIANCE_WEIGHT * estimate.direct_variance) * total.samples;
    // The inside of a double-sided chair leg is dim and noisy, and seldom seen.
    let is_cavity = (texels[index].layer_and_flags & TEXEL_BACK) != 0u && back_share > 0.6 &&
                    estimate.mean_distance < 16.0 * texels[index].width;
    let share = vec3f(luma(estimate.direct + estimate.gathered), select(variance, 0.0, is_cavity), 1.0);
    return select(share, vec3f(0.0), is_buried);
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = texel_index(workgroup, thread);
    shares[thread] = vec3f(0.0);
    if index < params.texel_count {
        shares[thread] = review_texel(index);
    }
    workgroupBarrier();
    if thread == 0u {
        var total = vec3f(0.0);
        for (var i = 0u; i < GROUP_SIZE; i++) {
            total += shares[i];
        }
        let noise = sqrt(total.y * total.z) / max(total.x, 1e-30);
        groups[params.first_group + workgroup.x].noise = select(-1.0, noise, total.z > 0.0);
    }
}

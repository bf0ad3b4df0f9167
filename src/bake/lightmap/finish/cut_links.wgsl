// Cuts the links that pass through a wall or lead to a buried texel. Light then spreads only where it can go.
#include "bake/lightmap/finish/resolved.wgsl"
#include "bake/lightmap/finish/sheet.wgsl"
#include "bake/lightmap/sums.wgsl"
#include "trace/contact.wgsl"

@group(0) @binding(1) var<storage> sums: array<Sums>;
@group(0) @binding(2) var<storage, read_write> resolved: array<Resolved>;
@group(0) @binding(3) var places: texture_2d_array<u32>;
@group(0) @binding(4) var direct: texture_unfiltered_2d_array;
@group(0) @binding(5) var gathered: texture_unfiltered_2d_array;
@group(0) @binding(6) var links: texture_2d_array<u32>;
@group(0) @binding(7) var new_links: texture_storage_2d_array<rgba32uint, write>;

// As under a rug or behind a lamp, where the light has nothing to do with that beside it.
fn is_covered(place: Place) -> bool {
    return place.closeness > 3.5;
}

// Right beside a lamp, light is too strong and too noisy to be mixed with any other.
fn is_glare(texel: u32, beside: u32) -> bool {
    let other = luma(read_floats(direct, beside).rgb + read_floats(gathered, beside).rgb);
    let is_crowded = unpack_place(read_words(places, texel)).closeness > 0.5;
    return is_crowded && luma(read_floats(direct, texel).rgb) > 16.0 * other;
}

// The way goes over a point above the middle, so that a curve or a small step is no wall.
fn is_walled_off(here: Place, there: Place) -> bool {
    let lean = distance(here.normal, there.normal);
    let above = (here.normal + there.normal) * distance(here.position, there.position) * (0.1 + 0.25 * lean);
    let middle = mix(here.position, there.position, 0.5) + above;
    var start = here.position;
    for (var half_way = 0; half_way < 2; half_way++) {
        let reach = distance(start, middle);
        if reach > 0.0 && first_surface(Ray(start, (middle - start) / reach, reach)).distance < reach {
            return true;
        }
        start = there.position;
    }
    return false;
}

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let index = params.first + id.x;
    if index >= params.end {
        return;
    }
    let found = estimate_from(sums[index - params.chunk_start]);
    let here = unpack_place(read_words(places, index));
    var kept = read_words(links, index);
    var flags = select(RESOLVED_ROOMY, 0u, is_covered(here));
    flags |= select(0u, RESOLVED_AMONG_BACKS, sums[index - params.chunk_start].back_faces > 0.7 * found.samples);
    if found.samples == 0.0 {
        flags = RESOLVED_BURIED;
        kept = vec4u(UNLINKED);
    }
    for (var slot = 0u; slot < 4u; slot++) {
        if kept[slot] == UNLINKED {
            continue;
        }
        let there = unpack_place(read_words(places, kept[slot]));
        // A wall that close takes 40% of the rays, so the chance that all have missed it is slight.
        let is_in_the_open = found.samples >= 16.0 && found.nearest > 8.0 * distance(here.position, there.position);
        let is_walled = read_floats(direct, kept[slot]).w < 0.0 ||
            (!(is_in_the_open && there.closeness < 0.125) && is_walled_off(here, there));
        flags |= select(0u, RESOLVED_WALL << slot, is_walled);
        // At the very foot of a wall a texel seems covered, but one beside it does not.
        flags |= select(RESOLVED_ROOMY, 0u, is_walled || is_covered(there));
        if is_walled || is_covered(here) != is_covered(there) || is_glare(index, kept[slot]) ||
            is_glare(kept[slot], index) {
            kept[slot] = UNLINKED;
        }
    }
    textureStore(new_links, sheet_xy(index), sheet_layer(index), kept);
    resolved[index - params.chunk_start].direction_and_flags = flags;
}

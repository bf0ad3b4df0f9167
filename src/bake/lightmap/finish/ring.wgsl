// The eight texels around a texel, a link away or round the corner from there, and how their light differs from its.
#include "bake/lightmap/finish/sheet.wgsl"

@group(0) @binding(1) var links: texture_2d_array<u32>;
@group(0) @binding(2) var direct: texture_unfiltered_2d_array;
@group(0) @binding(3) var gathered: texture_unfiltered_2d_array;

// Four axes through the texel: two along its links, then two diagonals. Each has a texel ahead and one behind.
struct Ring {
    ahead: vec4u,
    behind: vec4u,
    doubled: vec4u,  // its links, twice as long
}

// From the end of `link`: the link that goes straight on, and the one that turns left.
fn links_onward(link: u32, index: u32) -> vec2u {
    let all = read_words(links, select(link, index, link == UNLINKED));
    let turned = select(all, all.zwxy, (link & 0x80000000u) != 0u);
    return select(select(turned.xy, turned.yz, (link & 0x40000000u) != 0u), vec2u(UNLINKED), link == UNLINKED);
}

fn ring_around(index: u32) -> Ring {
    let own = read_words(links, index);
    let a = links_onward(own.x, index);
    let b = links_onward(own.y, index);
    let c = links_onward(own.z, index);
    let d = links_onward(own.w, index);
    return Ring(vec4u(own.xy, a.y, b.y), vec4u(own.zw, c.y, d.y), vec4u(a.x, b.x, c.x, d.x));
}

// One half of a ring. Where there is no link, the texel stands in for its neighbour.
struct Side {
    texels: vec4u,
    exists: vec4f,
}

fn side_of(half_ring: vec4u, index: u32) -> Side {
    let exists = half_ring != vec4u(UNLINKED);
    return Side(select(vec4u(index), half_ring, exists), vec4f(exists));
}

// A column for each axis.
fn read_side(sheet: texture_2d_array<f32>, side: Side) -> mat4x4f {
    return mat4x4f(read_floats(sheet, side.texels.x), read_floats(sheet, side.texels.y),
                   read_floats(sheet, side.texels.z), read_floats(sheet, side.texels.w));
}

fn repeated(column: vec4f) -> mat4x4f {
    return mat4x4f(column, column, column, column);
}

// For each column, the mean square of xyz.
fn mean_squares(columns: mat4x4f) -> vec4f {
    let rows = transpose(columns);
    return (rows[0] * rows[0] + rows[1] * rows[1] + rows[2] * rows[2]) / 3.0;
}

fn fourth_row(columns: mat4x4f) -> vec4f {
    return transpose(columns)[3];
}

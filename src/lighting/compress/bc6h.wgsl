// Encodes unsigned BC6H. A block is a line between two colours, and a 4-bit place on it for each texel. The decoder
// interpolates the bits of half floats, so all fitting is done on those, and errors are relative.
//
// Real-time encoders after Narkowicz store both ends in 10 bits, and that rounding is most of their error. This one
// also uses the three modes that store one end finely and the other as an offset, which gains more than a search
// through the two-line modes.
#include "lighting/compress/strip.wgsl"

@group(0) @binding(2) var<storage, read_write> blocks: array<vec4u>;

// One number for each texel. Whole-block arithmetic needs no loops, so that everything stays in registers.
alias Plane = mat4x4f;

const ONES = Plane(vec4f(1.0), vec4f(1.0), vec4f(1.0), vec4f(1.0));
const LAST_PLACE = 15.0;

// Colours are in the decoder's 16-bit scale, less the block's weighted mean.
struct Block {
    r: Plane,
    g: Plane,
    b: Plane,
    weights: Plane,  // they sum to 1
    mean: vec3f,
    lowest: vec3f,
    highest: vec3f,
    importance: vec3f,  // of each channel's squared error
}

struct Line {
    start: vec3f,
    end: vec3f,
}

fn times(a: Plane, b: Plane) -> Plane {
    return Plane(a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]);
}

fn inner(a: Plane, b: Plane) -> f32 {
    return dot(a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3], vec4f(1.0));
}

fn greatest(a: Plane) -> f32 {
    let row = max(max(a[0], a[1]), max(a[2], a[3]));
    return max(max(row.x, row.y), max(row.z, row.w));
}

// The least and the greatest among the texels that count. `a` has a weighted mean of 0.
fn extent(a: Plane, weights: Plane) -> vec2f {
    let counted = times(a, Plane(sign(weights[0]), sign(weights[1]), sign(weights[2]), sign(weights[3])));
    return vec2f(-greatest(counted * -1.0), greatest(counted));
}

fn project(block: Block, axis: vec3f) -> Plane {
    return block.r * axis.r + block.g * axis.g + block.b * axis.b;
}

// The sum over the texels of colour times `factors`.
fn moment(block: Block, factors: Plane) -> vec3f {
    return vec3f(inner(block.r, factors), inner(block.g, factors), inner(block.b, factors));
}

fn load_texel(at: vec2u) -> vec4f {
    let texel = source_texel(at);
    let red_green = pack2x16float(texel.rg);
    let bits = vec3u(red_green & 0xffffu, red_green >> 16u, pack2x16float(vec2f(texel.b, 0.0)));
    // The decoder multiplies by 31/64 and rounds down.
    return vec4f((vec3f(bits) + 0.5) * (64.0 / 31.0), texel.a);
}

// A column for each channel.
fn load_row(at: vec2u) -> mat4x4f {
    return transpose(mat4x4f(load_texel(at), load_texel(at + vec2u(1u, 0u)), load_texel(at + vec2u(2u, 0u)),
                             load_texel(at + vec2u(3u, 0u))));
}

fn load_block(at: vec2u) -> Block {
    let a = load_row(at);
    let b = load_row(at + vec2u(0u, 1u));
    let c = load_row(at + vec2u(0u, 2u));
    let d = load_row(at + vec2u(0u, 3u));
    var block: Block;
    block.r = Plane(a[0], b[0], c[0], d[0]);
    block.g = Plane(a[1], b[1], c[1], d[1]);
    block.b = Plane(a[2], b[2], c[2], d[2]);
    var alphas = Plane(a[3], b[3], c[3], d[3]);
    alphas += ONES * f32(inner(alphas, ONES) < 1e-6);
    block.weights = alphas * (1.0 / inner(alphas, ONES));
    block.mean = moment(block, block.weights);
    block.r -= ONES * block.mean.r;
    block.g -= ONES * block.mean.g;
    block.b -= ONES * block.mean.b;

    let extents = transpose(mat3x2f(extent(block.r, alphas), extent(block.g, alphas), extent(block.b, alphas)));
    block.lowest = extents[0];
    block.highest = extents[1];
    // A channel that is faint all over the block is hardly seen, however wild its logarithm.
    const STOP = 1024.0 * 64.0 / 31.0;
    let peaks = block.mean + block.highest;
    block.importance = exp2((peaks - max_channel(peaks)) / STOP);
    return block;
}

// Along the direction in which the colours vary most, from the first of them to the last.
fn principal_line(block: Block) -> Line {
    let spread = mat3x3f(moment(block, times(block.r, block.weights)), moment(block, times(block.g, block.weights)),
                         moment(block, times(block.b, block.weights)));
    let variances = vec3f(spread[0].x, spread[1].y, spread[2].z) * block.importance;
    var axis = select(select(spread[2], spread[0], variances.r >= variances.b), spread[1],
                      variances.g >= max_channel(variances));
    for (var i = 0; i < 3; i++) {
        axis = spread * (block.importance * axis / max(max_channel(abs(axis)), 1e-6));
    }
    axis /= max(max_channel(abs(axis)), 1e-6);
    let metric = axis * block.importance;
    let ends = extent(project(block, metric / max(dot(axis, metric), 1e-20)), block.weights);
    return Line(axis * ends.x, axis * ends.y);
}

fn nearest_places(row: vec4f) -> vec4f {
    return round(clamp(row, vec4f(0.0), vec4f(LAST_PLACE)));
}

// The nearest place on the line for each texel, from 0 to 15.
fn places_on(line: Line, block: Block) -> Plane {
    let along = line.end - line.start;
    let metric = along * block.importance;
    let scaled = metric * (LAST_PLACE / max(dot(along, metric), 1e-6));
    let exact = project(block, scaled) - ONES * dot(line.start, scaled);
    return Plane(nearest_places(exact[0]), nearest_places(exact[1]), nearest_places(exact[2]),
                 nearest_places(exact[3]));
}

// The line that suits these places best, by least squares.
fn refit(block: Block, places: Plane) -> Line {
    // The decoder's weights are whole 64ths.
    let exact = places * (64.0 / LAST_PLACE);
    let shares = Plane(round(exact[0]), round(exact[1]), round(exact[2]), round(exact[3])) * (1.0 / 64.0);
    let middle = inner(shares, block.weights);
    let offsets = shares - ONES * middle;
    let weighted = times(offsets, block.weights);
    let slope = moment(block, weighted) / max(inner(offsets, weighted), 1e-6);
    // Overshoot is limited, lest it make a texel far brighter than any of its block.
    const MARGIN = 128.0;
    return Line(clamp(slope * -middle, block.lowest - MARGIN, block.highest + MARGIN),
                clamp(slope * (1.0 - middle), block.lowest - MARGIN, block.highest + MARGIN));
}

// The two ends as stored. Both have `bits` bits, of which the second keeps only its offset, in 20 - `bits`.
struct Ends {
    start: vec3i,
    end: vec3i,
    bits: u32,
}

fn quantize(color: vec3f, bits: u32) -> vec3i {
    return vec3i(clamp(color + 0.5, vec3f(0.0), vec3f(65535.0))) >> vec3u(16u - bits);
}

fn unquantize(code: vec3i, bits: u32) -> vec3f {
    let middle = ((code << vec3u(16u - bits)) + ((1 << (16u - bits)) >> 1u)) * sign(code);
    return vec3f(select(middle, vec3i(65535), code == vec3i((1 << bits) - 1)));
}

// In the finest mode whose offset reaches, in either direction.
fn store_ends(line: Line) -> Ends {
    let reach = max_channel(abs(line.end - line.start));
    let bits = select(select(10u, 11u, reach < 255.0 * 32.0), select(12u, 16u, reach < 7.0), reach < 127.0 * 16.0);
    return Ends(quantize(line.start, bits), quantize(line.end, bits), bits);
}

fn pack_places(first: vec4f, second: vec4f) -> u32 {
    const NIBBLES = vec4f(1.0, 16.0, 256.0, 4096.0);
    return u32(dot(first, NIBBLES)) | (u32(dot(second, NIBBLES)) << 16u);
}

fn pack_block(ends: Ends, places: Plane) -> vec4u {
    // The first texel's top bit is not stored, so it must lie in the first half of the line.
    let is_turned = places[0].x > 7.5;
    let start = select(ends.start, ends.end, is_turned);
    let end = select(ends.end, ends.start, is_turned);
    let nibbles = vec2u(pack_places(places[0], places[1]), pack_places(places[2], places[3])) ^
                  vec2u(select(0u, ~0u, is_turned));

    let mode = 4u * min(ends.bits - 10u, 3u) + 3u;
    let low = vec3u(start) & vec3u(0x3ffu);
    // Above the offset come the start's high bits, backwards.
    let offset = vec3u(select(end - start, end, ends.bits == 10u)) & vec3u(0xfffffu >> ends.bits);
    let high = offset | (reverseBits(vec3u(start) >> vec3u(10u)) >> vec3u(22u));
    return vec4u(mode | (low.r << 5u) | (low.g << 15u) | (low.b << 25u),
                 (low.b >> 7u) | (high.r << 3u) | (high.g << 13u) | (high.b << 23u),
                 (high.b >> 9u) | ((nibbles.x & 7u) << 1u) | (nibbles.x & ~15u), nibbles.y);
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= params.blocks) {
        return;
    }
    let block = load_block(4u * (id.xy + vec2u(0u, params.first_row)));
    var line = principal_line(block);
    for (var i = 0; i < 2; i++) {
        line = refit(block, places_on(line, block));
    }
    let ends = store_ends(Line(line.start + block.mean, line.end + block.mean));
    let stored = Line(unquantize(ends.start, ends.bits) - block.mean, unquantize(ends.end, ends.bits) - block.mean);
    blocks[id.y * params.row_blocks + id.x] = pack_block(ends, places_on(stored, block));
}

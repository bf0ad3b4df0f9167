// The denoiser keeps its lists in array textures, "sheets": a link may lead to any texel, and no buffer holds them all.

// See gpu/unfiltered.wgsl.
alias texture_unfiltered_2d_array = texture_2d_array<f32>;

// Params in denoiser.cpp. A dispatch takes a run of texels from one chunk.
struct Params {
    chunk_start: u32,
    first: u32,
    end: u32,
    tolerance: f32,  // multiplies the variances that differences are held against
}

@group(0) @binding(0) var<uniform> params: Params;

// As in graph.hpp.
const UNLINKED = 0xffffffffu;

// Where a texel is in a sheet. It takes an index or a link.
fn sheet_xy(index: u32) -> vec2u {
    return vec2u(index, index >> 11u) & vec2u(2047u);
}

fn sheet_layer(index: u32) -> u32 {
    return (index >> 22u) & 255u;
}

fn read_floats(sheet: texture_2d_array<f32>, index: u32) -> vec4f {
    return textureLoad(sheet, sheet_xy(index), sheet_layer(index), 0);
}

fn read_words(sheet: texture_2d_array<u32>, index: u32) -> vec4u {
    return textureLoad(sheet, sheet_xy(index), sheet_layer(index), 0);
}

// Light has its variance in w. The last byte of that holds how many times the filter has halved it, in eighths.
fn pack_variance(variance: f32, halvings: f32) -> f32 {
    let eighths = u32(clamp(8.0 * halvings + 0.5, 0.0, 255.0));
    return bitcast<f32>((bitcast<u32>(max(variance, 1e-37)) & 0xffffff00u) | eighths);
}

fn halvings_of(variances: vec4f) -> vec4f {
    return vec4f(bitcast<vec4u>(variances) & vec4u(255u)) / 8.0;
}

// What the filter knows of a texel besides its light.
struct Place {
    position: vec3f,
    normal: vec3f,
    closeness: f32,  // its width over the mean distance to what it sees, up to 4
}

fn pack_place(place: Place) -> vec4u {
    return vec4u(bitcast<vec3u>(place.position), pack4x8snorm(vec4f(place.normal, sqrt(place.closeness) / 2.0)));
}

fn unpack_place(words: vec4u) -> Place {
    let guide = unpack4x8snorm(words.w);
    return Place(bitcast<vec3f>(words.xyz), guide.xyz, 4.0 * guide.w * guide.w);
}

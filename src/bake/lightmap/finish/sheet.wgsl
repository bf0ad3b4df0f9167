// The denoiser keeps its lists in array textures, "sheets": a link may lead to any texel, and no buffer holds them all.

// See gpu/unfiltered.wgsl.
alias texture_unfiltered_2d_array = texture_2d_array<f32>;

// Params in denoiser.cpp. A dispatch takes a run of texels from one chunk.
struct Params {
    chunk_start: u32,
    first: u32,
    end: u32,
    step: f32,  // the length of a link, in texels
    tune: array<vec4f, 8>,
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

// What the filter knows of a texel besides its light.
struct Place {
    position: vec3f,
    normal: vec3f,
    closeness: f32,  // its width over the mean distance to what it sees, up to 1
}

fn pack_place(place: Place) -> vec4u {
    return vec4u(bitcast<vec3u>(place.position), pack4x8snorm(vec4f(place.normal, sqrt(place.closeness))));
}

fn unpack_place(words: vec4u) -> Place {
    let guide = unpack4x8snorm(words.w);
    return Place(bitcast<vec3f>(words.xyz), guide.xyz, guide.w * guide.w);
}

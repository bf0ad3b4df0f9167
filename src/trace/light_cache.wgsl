// The irradiance that a bake has found at each lightmap texel, for paths to end on.

// What a texel holds; 0 is nothing.
const CACHED_ALL = 1.0;
const CACHED_BAKED = 2.0;  // all but the direct light that the renderer adds

// Red, green and blue are kept as the top halves of floats, which keeps their range.
fn pack_cached(irradiance: vec3f, contents: f32) -> vec4u {
    let halves = (bitcast<vec3u>(irradiance) + 0x8000u) >> vec3u(16u);
    return vec4u(halves.r | (halves.g << 16u), halves.b | (u32(contents) << 16u), 0u, 0u);
}

fn unpack_cached(texel: vec2u) -> vec4f {
    return vec4f(bitcast<vec3f>(vec3u(texel.x << 16u, texel.x & 0xffff0000u, texel.y << 16u)), f32(texel.y >> 16u));
}

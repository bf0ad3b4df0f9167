// Encodes rgb9e5ufloat, which shaders cannot store to.
#include "lighting/compress/strip.wgsl"

@group(0) @binding(2) var<storage, read_write> blocks: array<u32>;

const LARGEST = 65408.0;

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= params.blocks) {
        return;
    }
    let color = min(source_texel(id.xy + vec2u(0u, params.first_row)).rgb, vec3f(LARGEST));
    // Half a step is added first, in case that rounding carries into the next exponent.
    let exponent = max((bitcast<i32>(max_channel(color)) + 0x4000) >> 23u, 111) - 111;
    let mantissas = vec3u(ldexp(color, vec3i(24 - exponent)) + 0.5);
    blocks[id.y * params.row_blocks + id.x] = dot(mantissas, vec3u(1u, 1u << 9u, 1u << 18u)) | (u32(exponent) << 27u);
}

// The debug views, in the order of UpscalerView.
#include "upscale/temporal/blend.wgsl"

fn grey(values: half4) -> mat4x3f {
    return transpose(mat3x4f(vec4f(values), vec4f(values), vec4f(values)));
}

fn flat(color: vec3f) -> mat4x3f {
    return mat4x3f(color, color, color, color);
}

// Stops from the far plane, as the claims hold them.
fn claimed_nearness(pixel: vec2i) -> half {
    let steps = motion_steps(unpack_motion(textureLoad(motion, pixel, 0).r).pixels);
    let octave = f32(claims[claimed_cell(params.grid, pixel, steps)] >> 16u) / 2048.0;
    return half(saturate((octave - 19.0) / 12.0));
}

fn view_colors(pixel: vec2i, slot: u32, past: Past, blended: Blended, exposure_change: f32) -> mat4x3f {
    switch params.view {
        case 1u: { return flat(saturate(vec3f(0.5 + past.motion * params.inverse_ratio / 16.0, 0.5))); }
        case 2u: { return grey(half4(claimed_nearness(pixel))); }
        case 3u: { return grey(max(half4(half(disocclusion_at(past.occluder_speed))), 1.0 - past.on_screen)); }
        case 4u: { return grey(blended.confidence / half(params.max_confidence)); }
        case 5u: { return grey(blended.stability); }
        case 6u: { return grey(blended.shading_change); }
        case 7u: { return grey(unpack_half4(tile_residuals[slot]).wwww); }
        default: { return flat(from_working(vec3f(unpack_half4(tile_samples[slot]).xyz), exposure_change, HALF_MAX)); }
    }
}

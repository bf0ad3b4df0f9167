// The temporal upscaler's one pass at output size. Each thread makes a quad of 2x2 pixels.
#include "upscale/temporal/views.wgsl"
#variant DEBUG_VIEW

fn load_exposure() -> f32 {
    let given = sanitize(textureLoad(exposure, params.exposure.origin, 0).rgb).r * params.inverse_pre_exposure;
    return select(1.0, clamp(given, 1e-6, 1e6), given > 0.0);
}

// Some GPUs truncate when they store a half float, which would darken history a little in every frame.
fn round_to_half(value: vec3f) -> vec3f {
    return bitcast<vec3f>((bitcast<vec3u>(value) + 0x1000u) & vec3u(0xffffe000u));
}

fn store(pixel: vec2i, linear: vec3f, shown: vec3f, alpha: half, confidence: half) {
    if any(pixel >= params.output_viewport.zw) { return; }
    textureStore(next_history, pixel, vec4f(linear, f32(confidence)));
#if OUTPUT_FORMAT == r32float
    textureStore(output, params.output_viewport.xy + pixel, vec4f(f32(alpha)));
#else
    textureStore(output, params.output_viewport.xy + pixel, vec4f(shown, f32(alpha)));
#endif
#if ACCUMULATE_ALPHA
    textureStore(next_alpha_history, pixel, vec4f(f32(alpha)));
#endif
}

@compute @workgroup_size(GROUP_SIZE.x, GROUP_SIZE.y)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    let space = working_space(load_exposure());
    let tile_origin = vec2i(input_index(vec2f(2 * GROUP_SIZE * vec2i(group.xy) + 1)) + 1.0) - 1 - APRON;
    load_tile(tile_origin, i32(thread), space);
    workgroupBarrier();

    let corner = 2 * vec2i(id.xy);
    if any(corner >= params.output_viewport.zw) { return; }
    let centre = input_index(vec2f(corner + 1));
    let in_tile = clamp(vec2i(floor(centre)) - tile_origin, vec2i(APRON), params.tile_size - 1 - APRON);
    let offsets = (centre - 0.5 - vec2f(tile_origin + in_tile)).xxyy + params.inverse_ratio.xxyy * vec4f(-0.5, 0.5, -0.5, 0.5);
    let pixel = inside_input(tile_origin + in_tile);

    let evidence = gather_evidence(corner, pixel, in_tile.y * params.tile_size.x + in_tile.x, space);
    let blended = blend(corner, offsets, evidence, space);

    let working = transpose(blended.color);
    let linear = mat4x3f(round_to_half(to_linear(space, working[0])), round_to_half(to_linear(space, working[1])),
                         round_to_half(to_linear(space, working[2])), round_to_half(to_linear(space, working[3])));
#if DEBUG_VIEW
    let shown = view_colors(pixel, evidence, blended, space);
#else
    let shown = linear;
#endif
    store(corner + vec2i(0, 0), linear[0], shown[0], blended.alpha[0], blended.confidence[0]);
    store(corner + vec2i(1, 0), linear[1], shown[1], blended.alpha[1], blended.confidence[1]);
    store(corner + vec2i(0, 1), linear[2], shown[2], blended.alpha[2], blended.confidence[2]);
    store(corner + vec2i(1, 1), linear[3], shown[3], blended.alpha[3], blended.confidence[3]);
    textureStore(next_memory, id.xy, vec4f(blended.memory));
}

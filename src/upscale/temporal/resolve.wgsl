// The temporal upscaler's one pass at output size. Each thread makes a quad of 2x2 pixels.
#include "upscale/temporal/views.wgsl"
#variant DEBUG_VIEW

// Each scales scene radiance. History keeps its exposure until the wanted one is a stop away, so that it is seldom
// converted and rounded.
struct Exposures {
    current: f32,
    next: f32,
    wanted: f32,
}

fn load_exposures() -> Exposures {
    let given = sanitize(textureLoad(exposure, params.exposure.origin, 0).rgb).r;
    let wanted = select(params.pre_exposure, clamp(given, 1e-15, 1e15), given > 0.0);
    let current = select(wanted, history_exposures[params.parity], HAS_HISTORY);
    return Exposures(current, select(wanted, current, wanted < 2.0 * current && current < 2.0 * wanted), wanted);
}

fn reexposed(texel: vec4f, change: f32) -> vec4f {
    return vec4f(to_working(expose(from_working(texel.xyz, 1.0, BRIGHTEST), change)), texel.w);
}

fn to_output(texel: vec4f, scale: f32) -> vec3f {
#if OUTPUT_FORMAT == rgba16float
    return from_working(texel.xyz, scale, HALF_MAX);
#else
    return from_working(texel.xyz, scale, BRIGHTEST * scale);
#endif
}

fn store(pixel: vec2i, kept: vec4f, shown: vec3f, alpha: half) {
    if any(pixel >= params.output_viewport.zw) { return; }
    textureStore(next_history, pixel, kept);
    textureStore(output, params.output_viewport.xy + pixel, vec4f(shown, f32(alpha)));
#if ACCUMULATE_ALPHA
    textureStore(next_alpha_history, pixel, vec4f(f32(alpha)));
#endif
}

@compute @workgroup_size(GROUP_SIZE.x, GROUP_SIZE.y)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    let exposures = load_exposures();
    let to_input = params.pre_exposure / exposures.current;
    let first_centre = floor(input_index(vec2f(2 * GROUP_SIZE * group.xy + 1)));
    let corner = vec2i(2 * id.xy);
    let centre = input_index(vec2f(corner + 1));
    let in_tile = min(floor(centre) - first_centre, vec2f(params.tile_size - 1 - 2 * APRON));
    let middle = first_centre + in_tile;
    let offsets = (centre - 0.5 - middle).xxyy + params.inverse_ratio.xxyy * vec4f(-0.5, 0.5, -0.5, 0.5);
    let pixel = inside_input(vec2i(middle));
    let slot = u32(in_tile.y * f32(STRIDE) + in_tile.x) + APRON * (STRIDE + 1);

    let moved = unpack_motion(textureLoad(motion, pixel, 0).r);
    load_tile(vec2i(first_centre) - i32(APRON), thread, 1.0 / to_input);
    let past = load_past(corner, pixel, moved);
    workgroupBarrier();
    let statistics = load_statistics(slot);
    let evidence = weigh_evidence(past, statistics);
#if HAS_HISTORY
    let choices = choose_for_quad(evidence.features, half(params.one));
#else
    let choices = first_choices();
#endif
    // Nothing is shared here. It has the tile read again, which is faster than holding it in registers.
    workgroupBarrier();
    let current = filter_current(slot, offsets, choices);
    let blended = blend(corner, past, current, statistics, evidence, choices);

#if DEBUG_VIEW
    let shown = view_colors(pixel, slot, past, blended, exposures.wanted / exposures.current);
#else
    let working = texels_of(blended.shown, blended.alpha);
    let shown = mat4x3f(to_output(working[0], to_input), to_output(working[1], to_input),
                        to_output(working[2], to_input), to_output(working[3], to_input));
#endif
    var kept = texels_of(blended.history, blended.confidence);
    if exposures.next != exposures.current {
        let change = exposures.next / exposures.current;
        kept = mat4x4(reexposed(kept[0], change), reexposed(kept[1], change),
                      reexposed(kept[2], change), reexposed(kept[3], change));
    }
    if any(corner >= params.output_viewport.zw) { return; }
    store(corner + vec2i(0, 0), kept[0], shown[0], blended.alpha[0]);
    store(corner + vec2i(1, 0), kept[1], shown[1], blended.alpha[1]);
    store(corner + vec2i(0, 1), kept[2], shown[2], blended.alpha[2]);
    store(corner + vec2i(1, 1), kept[3], shown[3], blended.alpha[3]);
    textureStore(next_memory, id.xy, vec4f(blended.memory));
    if all(id.xy == vec2u(0)) { history_exposures[1 - params.parity] = exposures.next; }
}

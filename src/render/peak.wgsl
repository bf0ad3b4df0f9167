// Finds the frame's brightest channel. Floats of one sign are ordered like their bits.
#include "shading/color.wgsl"

struct Params {
    size: vec2u,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var color: texture_2d<f32>;
@group(0) @binding(2) var<storage, read_write> peak: atomic<u32>;

// Each thread reads this many rows; `rows_per_thread` in pre_exposure.cpp.
const ROWS = 16u;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
    var brightest = vec3f(0.0);
    for (var row = 0u; row < ROWS; row++) {
        let pixel = min(vec2u(id.x, id.y * ROWS + row), params.size - 1u);
        brightest = max(brightest, textureLoad(color, pixel, 0).rgb);
    }
    let bits = bitcast<u32>(max_channel(sanitize(brightest)));
    if bits > atomicLoad(&peak) {
        atomicMax(&peak, bits);
    }
}

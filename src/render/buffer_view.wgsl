// Shows one of the frame's buffers as values from 0 to 1, enlarged without filtering.
#include "gpu/unfiltered.wgsl"
#include "shading/packing.wgsl"

// BufferView in views.hpp.
const NORMAL = 1u;
const ROUGHNESS = 2u;
const METALNESS = 3u;
const DEPTH = 4u;
const MOTION = 5u;

struct Params {
    depth_to_distance: vec4f,  // distance = (x depth + y) / (z depth + w), in radii of the scene
    input_size: vec2u,
    size: vec2u,
    buffer: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var depth: texture_unfiltered;
@group(0) @binding(2) var normal: texture_2d<u32>;
@group(0) @binding(3) var material: texture_2d<f32>;
@group(0) @binding(4) var motion: texture_2d<f32>;
@group(0) @binding(5) var reactive: texture_unfiltered;
@group(0) @binding(6) var values: texture_storage_2d<rgba16float, write>;

fn value_at(pixel: vec2u) -> vec3f {
    let stored_depth = textureLoad(depth, pixel, 0).r;
    let is_surface = stored_depth > 0.0;
    switch params.buffer {
        case NORMAL: {
            return select(vec3f(0.0), unpack_normal(textureLoad(normal, pixel, 0).xy) * 0.5 + 0.5, is_surface);
        }
        case ROUGHNESS: { return textureLoad(material, pixel, 0).rrr; }
        case METALNESS: { return textureLoad(material, pixel, 0).ggg; }
        case DEPTH: {
            let fraction = params.depth_to_distance.xz * stored_depth + params.depth_to_distance.yw;
            return vec3f(select(0.0, exp2(-2.0 * max(fraction.x / fraction.y, 0.0)), is_surface));
        }
        case MOTION: {
            const FULL_SCALE_PIXELS = 8.0;
            let pixels = textureLoad(motion, pixel, 0).xy * vec2f(params.input_size);
            return saturate(vec3f(0.5 * pixels / FULL_SCALE_PIXELS, 0.0) + 0.5);
        }
        default: { return textureLoad(reactive, pixel, 0).rrr; }
    }
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < params.size) {
        textureStore(values, id.xy, vec4f(value_at((2u * id.xy + 1u) * params.input_size / (2u * params.size)), 1.0));
    }
}

// The environment, and its motion, wherever the prepass found nothing.
#include "lighting/environment.wgsl"
#include "render/frame.wgsl"
#include "shading/color.wgsl"

@group(1) @binding(0) var panorama: texture_2d<f32>;
@group(1) @binding(1) var around: sampler;

struct Corner {
    @builtin(position) pixel: vec4f,
    @location(0) ndc: vec2f,  // without jitter
}

@vertex
fn place(@builtin(vertex_index) index: u32) -> Corner {
    let corner = far_triangle(index);
    return Corner(corner, corner.xy - frame.jitter);
}

fn view_direction(in: Corner) -> vec3f {
    return normalize(frame.view_rays * vec3f(in.ndc, 1.0));
}

// In the prepass.
@fragment
fn trace_motion(in: Corner) -> @location(2) vec2f {
    let far_point = vec4f(view_direction(in), 0.0);
    let motion = motion_between(frame.previous_view_projection * far_point, frame.view_projection * far_point);
    return select(vec2f(0.0), motion, frame.perspective != 0u);
}

@fragment
fn shade(in: Corner) -> @location(0) vec4f {
    let radiance = textureSampleLevel(panorama, around, panorama_uv(view_direction(in)), 0.0).rgb *
                   frame.background_scale;
    return vec4f(min(radiance * frame.emissive_weight * frame.pre_exposure, vec3f(HALF_MAX)), 1.0);
}

// What every raster pass knows about the frame: bind group 0.
#include "gpu_scene/geometry.wgsl"

// FrameRecord in frame_record.hpp. Positions are in scene space.
struct Frame {
    view_projection: mat4x4f,  // without jitter
    previous_view_projection: mat4x4f,
    view_rays: mat3x3f,  // from (ndc, 1) to the direction in which that point looks
    eye: vec3f,
    perspective: u32,
    forward: vec3f,
    mip_bias: f32,
    jitter: vec2f,  // in ndc
    transparent_stride: vec2f,  // input pixels for each pixel of the transparent layer
    // How much of each term the view shows.
    diffuse_weights: vec2f,  // direct, indirect
    specular_weights: vec2f,
    emissive_weight: f32,
    base_color_weight: f32,
    share_weights: vec2f,  // diffuse, specular
    shown_sources: u32,
    pre_exposure: f32,
    environment_scale: f32,
    background_scale: f32,
    first_slab_depth: f32,
    slabs_per_octave: f32,
    light_words: u32,
    unbaked_light_count: u32,
    origin: vec3f,  // in the world
}

// ShadowView in shadow_views.hpp.
struct ShadowView {
    projection: mat4x4f,  // from scene space; depth is reversed
    corner: vec2f,        // of its tile, in texels
    size: f32,
    fade: f32,  // the band along the tile's edge, in ndc, over which the next view takes over
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> placements: array<Placement>;
@group(0) @binding(2) var<storage> shadow_views: array<ShadowView>;

// Previous uv minus current uv.
fn motion_between(previous_clip: vec4f, clip: vec4f) -> vec2f {
    const OFF_SCREEN = vec2f(2.0);
    let motion = (previous_clip.xy / previous_clip.w - clip.xy / clip.w) * vec2f(0.5, -0.5);
    return select(OFF_SCREEN, clamp(motion, -OFF_SCREEN, OFF_SCREEN), previous_clip.w > 0.0);
}

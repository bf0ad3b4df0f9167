// Decides what each pixel sees, and describes it for the screen-space passes.
#include "render/surface.wgsl"

// The third channel of the material buffer, times 255. The background has none.
const PIXEL_LIT = 1u;
const PIXEL_MOVING = 2u;
const PIXEL_LIGHTMAPPED = 4u;

struct Prepass {
    @location(0) normal: vec2u,
    @location(1) material: vec4f,
    @location(2) motion: vec2f,
}

fn describe(in: Varyings, point: SurfacePoint) -> Prepass {
    let flags = select(PIXEL_LIT, 0u, is_unlit(in)) | select(0u, PIXEL_MOVING, (in.flags & PLACEMENT_MOVING) != 0u) |
                select(0u, PIXEL_LIGHTMAPPED, (in.flags & PLACEMENT_LIGHTMAPPED) != 0u);
    return Prepass(pack_normal(point.shading_normal),
                   vec4f(point.surface.roughness, point.surface.metallic, f32(flags) / 255.0, 0.0),
                   motion_between(in.previous_clip, in.clip));
}

@vertex
fn place(vertex: Vertex) -> Varyings {
    return place_vertex(vertex);
}

@fragment
fn solid(in: Varyings, @builtin(front_facing) counter_clockwise: bool) -> Prepass {
    return describe(in, surface_point(in, counter_clockwise));
}

@fragment
fn cut_out(in: Varyings, @builtin(front_facing) counter_clockwise: bool) -> Prepass {
    let point = surface_point(in, counter_clockwise);
    if point.surface.opacity < SOLID_ALPHA {
        discard;
    }
    return describe(in, point);
}

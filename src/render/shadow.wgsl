// Reads the shadow atlas.
#include "render/light_bindings.wgsl"
#include "render/surface.wgsl"

// How far the cubic filter reaches, in texels.
const SHADOW_FILTER_RADIUS = 2.0;

// How far to move a point off its surface so that no texel under the filter can hold that same surface. This needs
// no depth bias, which is what lets light through walls and detaches shadows.
fn lift_height(view: ShadowView, position: vec3f, face_normal: vec3f) -> f32 {
    let rows = transpose(view.projection);
    let scale = length(rows[0].xyz);
    let texel_width = 2.0 * abs(dot(rows[3], vec4f(position, 1.0))) / (view.size * scale);
    let slope = (abs(dot(face_normal, rows[0].xyz)) + abs(dot(face_normal, rows[1].xyz))) / scale;
    return texel_width * (SHADOW_FILTER_RADIUS * slope + 0.25);
}

fn project(view: ShadowView, position: vec3f) -> vec3f {
    let clip = view.projection * vec4f(position, 1.0);
    return clip.xyz / clip.w;
}

// The share of the texels under the filter that lie beyond `depth`. `at` holds the low and the high taps' uv.
fn share_beyond(at: vec4f, high_weight: vec2f, depth: f32) -> f32 {
    let top = mix(textureSampleCompareLevel(shadow_atlas, shadow_sampler, at.xy, depth),
                  textureSampleCompareLevel(shadow_atlas, shadow_sampler, at.zy, depth), high_weight.x);
    let bottom = mix(textureSampleCompareLevel(shadow_atlas, shadow_sampler, at.xw, depth),
                     textureSampleCompareLevel(shadow_atlas, shadow_sampler, at.zw, depth), high_weight.x);
    return mix(top, bottom, high_weight.y);
}

// `ndc` is just in front of the surface, and `behind` just behind it on the same ray.
fn filter_shadow(view: ShadowView, ndc: vec3f, behind: vec3f) -> f32 {
    let in_tile = (ndc.xy * vec2f(0.5, -0.5) + 0.5) * view.size;
    let taps = cubic_taps(clamp(in_tile, vec2f(SHADOW_FILTER_RADIUS), vec2f(view.size - SHADOW_FILTER_RADIUS)));
    let at = (vec4f(taps.low, taps.high) + view.corner.xyxy) / vec2f(textureDimensions(shadow_atlas)).xyxy;
    let lit = share_beyond(at, taps.high_weight, saturate(ndc.z));
    if lit == 0.0 || lit == 1.0 || (material.flags & MATERIAL_CASTS_SHADOWS) == 0u {
        return lit;
    }
    // Rays that pass the surface by say nothing about it. Counting them would light the corners of a closed room.
    let missed = share_beyond(at, taps.high_weight, saturate(project(view, behind).z));
    let visible = 1.0 - (1.0 - lit) / max(1.0 - missed, 1e-4);
    // A coarse map's filter is wider than a wall is thick, so its penumbra moves to the lit side of the edge.
    let erosion = clamp(1.0 - view.size / 400.0, 1e-3, 0.85);
    return saturate((visible - erosion) / (1.0 - erosion));
}

// +x, -x, +y, -y, +z, -z.
fn cube_face(direction: vec3f) -> u32 {
    let size = abs(direction);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    return 2u * axis + u32(direction[axis] < 0.0);
}

// The share of a light that reaches a point. A directional light's views run from fine to coarse, and each answers
// what the finer ones left open; a light with six views has one for each face of a cube.
fn light_visibility(light: Light, towards_light: vec3f, position: vec3f, point: SurfacePoint) -> f32 {
    var index = light.first_shadow_view;
    var end = index + light.shadow_view_count;
    if end - index == 6u {
        index += cube_face(position - light.position);
        end = index + 1u;
    }
    // For each unit of height: off the surface, and from there along the ray to as far behind it.
    let lift = point.vertex_normal / max(dot(point.vertex_normal, point.face_normal), 0.5);
    let through = towards_light * (-2.0 / max(dot(towards_light, point.face_normal), 0.02));
    var visible = 0.0;
    var open = 1.0;
    for (; index < end && open > 0.0; index++) {
        let view = shadow_views[index];
        let height = lift_height(view, position, point.face_normal);
        let lifted = position + lift * height;
        let ndc = project(view, lifted);
        let margin = 1.0 - max(abs(ndc.x), abs(ndc.y));
        let share = open * select(1.0, saturate(margin / view.fade), view.fade > 0.0);
        if share > 0.0 {
            visible += share * filter_shadow(view, ndc, lifted + through * height);
            open -= share;
        }
    }
    return visible + open;
}

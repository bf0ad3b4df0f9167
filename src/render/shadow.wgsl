// Reads the shadow atlas.
#include "render/light_bindings.wgsl"
#include "render/surface.wgsl"

// How far the cubic filter reaches, in texels.
const SHADOW_FILTER_RADIUS = 2.0;

// Moves a point off its surface just far enough that no texel under the filter can hold that same surface. This needs
// no depth bias, which is what lets light through walls and detaches shadows.
fn lift_off_surface(view: ShadowView, position: vec3f, point: SurfacePoint) -> vec3f {
    let rows = transpose(view.projection);
    let texel_width = 2.0 * abs(dot(rows[3], vec4f(position, 1.0))) / (view.size * length(rows[0].xyz));
    let slope = (abs(dot(point.face_normal, rows[0].xyz)) + abs(dot(point.face_normal, rows[1].xyz))) / length(rows[0].xyz);
    let height = texel_width * (SHADOW_FILTER_RADIUS * slope + 0.25);
    return position + point.vertex_normal * (height / max(dot(point.vertex_normal, point.face_normal), 0.5));
}

fn filter_shadow(view: ShadowView, ndc: vec3f) -> f32 {
    let in_tile = (ndc.xy * vec2f(0.5, -0.5) + 0.5) * view.size;
    let taps = cubic_taps(clamp(in_tile, vec2f(SHADOW_FILTER_RADIUS), vec2f(view.size - SHADOW_FILTER_RADIUS)));
    let at = (vec4f(taps.low, taps.high) + view.corner.xyxy) / vec2f(textureDimensions(shadow_atlas)).xyxy;
    let depth = saturate(ndc.z);
    let top = mix(textureSampleCompareLevel(shadow_atlas, shadow_sampler, at.xy, depth),
                  textureSampleCompareLevel(shadow_atlas, shadow_sampler, at.zy, depth), taps.high_weight.x);
    let bottom = mix(textureSampleCompareLevel(shadow_atlas, shadow_sampler, at.xw, depth),
                     textureSampleCompareLevel(shadow_atlas, shadow_sampler, at.zw, depth), taps.high_weight.x);
    return mix(top, bottom, taps.high_weight.y);
}

// +x, -x, +y, -y, +z, -z.
fn cube_face(direction: vec3f) -> u32 {
    let size = abs(direction);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    return 2u * axis + u32(direction[axis] < 0.0);
}

// The share of a light that reaches a point. A directional light's views run from fine to coarse, and each answers
// what the finer ones left open; a light with six views has one for each face of a cube.
fn light_visibility(light: Light, position: vec3f, point: SurfacePoint) -> f32 {
    var index = light.first_shadow_view;
    var end = index + light.shadow_view_count;
    if end - index == 6u {
        index += cube_face(position - light.position);
        end = index + 1u;
    }
    var visible = 0.0;
    var open = 1.0;
    for (; index < end && open > 0.0; index++) {
        let view = shadow_views[index];
        let clip = view.projection * vec4f(lift_off_surface(view, position, point), 1.0);
        let ndc = clip.xyz / clip.w;
        let margin = 1.0 - max(abs(ndc.x), abs(ndc.y));
        let share = open * select(1.0, saturate(margin / view.fade), view.fade > 0.0);
        if share > 0.0 {
            visible += share * filter_shadow(view, ndc);
            open -= share;
        }
    }
    return visible + open;
}

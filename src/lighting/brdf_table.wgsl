// Integrates the specular lobe for `read_brdf_table`. Karis, "Real Shading in Unreal Engine 4".
#include "shading/brdf.wgsl"

@group(0) @binding(0) var table: texture_storage_2d<rgba16float, write>;

const SAMPLES = 1024u;

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let axes = vec2f(id.xy) / vec2f(textureDimensions(table) - 1u);
    let n_dot_v = max(axes.x * axes.x, 1e-3);
    let alpha = max(axes.y * axes.y, MIN_ALPHA);
    let view = vec3f(sqrt(saturate(1.0 - n_dot_v * n_dot_v)), 0.0, n_dot_v);

    var sum = vec2f(0.0);
    for (var i = 0u; i < SAMPLES; i++) {
        let half_vector = sample_visible_normal(view, alpha, hammersley(i, SAMPLES));
        let n_dot_l = max(reflect(-view, half_vector).z, 0.0);
        let fresnel = schlick_weight(dot(view, half_vector));
        sum += ggx_sample_weight(n_dot_v, n_dot_l, alpha) * vec2f(1.0 - fresnel, fresnel);
    }
    textureStore(table, id.xy, vec4f(sum / f32(SAMPLES), 0.0, 1.0));
}

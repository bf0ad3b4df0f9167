// The taps of a GGX lobe seen head on. Each reads the mip whose texels span its share of the lobe:
// Krivanek and Colbert, "Real-time Shading with Filtered Importance Sampling".
#include "shading/brdf.wgsl"

struct LobeTap {
    direction: vec3f,  // around +z; its z is the tap's weight
    solid_angle: f32,
}

fn lobe_tap(alpha: f32, index: u32, count: u32) -> LobeTap {
    let up = vec3f(0.0, 0.0, 1.0);
    // Normals beyond this share of the distribution reflect below the horizon.
    let useful = 1.0 / (1.0 + alpha * alpha);
    let half_vector = sample_visible_normal(up, alpha, hammersley(index, count) * vec2f(useful, 1.0));
    return LobeTap(reflect(-up, half_vector), 4.0 * useful / (ggx_distribution(up, half_vector, alpha) * f32(count)));
}

// `texel_solid_angle` is that of the first mip.
fn tap_mip(tap: LobeTap, texel_solid_angle: f32) -> f32 {
    return max(0.5 * log2(tap.solid_angle / texel_solid_angle) + 0.5, 0.0);
}

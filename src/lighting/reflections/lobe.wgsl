// A prefiltered picture holds round lobes, but one seen at a grazing angle is a long streak in the plane of incidence:
// a window on a polished floor. So the lobe is split into a row of narrower round ones.
#include "shading/brdf.wgsl"

const LOBE_PARTS = 4;
// Across the disc of visible normals. These and the parts' width are fitted to path-traced pictures of rooms.
const LOBE_OFFSETS = vec4f(-0.76, -0.24, 0.24, 0.76);
// Of the whole lobe's width. Narrower parts would show as separate images.
const LEAST_PART_WIDTH = 0.3;

struct SplitLobe {
    // Each part's direction is `along` times the tangent plus `up` times the normal.
    tangent: vec3f,
    along: vec4f,
    up: vec4f,
    alpha: f32,
    weights: vec4f,  // they add up to 1
}

// The parts are visible normals in the plane of incidence: Heitz, "Sampling the GGX Distribution of Visible Normals".
fn split_lobe(normal: vec3f, view: vec3f, alpha: f32, f0: f32) -> SplitLobe {
    let n_dot_v = clamp(dot(normal, view), 0.01, 1.0);
    let eye = vec2f(sqrt(1.0 - n_dot_v * n_dot_v), n_dot_v);
    let stretched = normalize(vec2f(alpha * eye.x, eye.y));
    // Head on, the lobe is round and has no plane.
    let roundness = mix(n_dot_v, pow(n_dot_v, 8.0), 0.3) + mix(alpha, alpha * alpha * alpha, 0.65);
    let width = clamp(roundness, LEAST_PART_WIDTH, 1.0);
    let across = mix(vec4f(1.0), LOBE_OFFSETS * sqrt(1.0 - width * width), 0.5 + 0.5 * stretched.y);
    let height = sqrt(1.0 - across * across);
    let half_x = alpha * (height * stretched.x - across * stretched.y);
    let half_z = height * stretched.y + across * stretched.x;

    let inverse_length = inverseSqrt(half_x * half_x + half_z * half_z);
    let v_dot_h = (eye.x * half_x + eye.y * half_z) * inverse_length;
    let up = max(2.0 * v_dot_h * half_z * inverse_length - eye.y, vec4f(1e-3));
    let grazing = saturate(1.0 - v_dot_h);
    let fresnel = mix(grazing * grazing * grazing * grazing * grazing, vec4f(1.0), max(f0, 0.01));
    let weights = fresnel * up / (up + sqrt(mix(up * up, vec4f(1.0), alpha * alpha)));

    // The roughest lobe is round about the normal, from any side.
    let along = (2.0 * v_dot_h * half_x * inverse_length - eye.x) * (1.0 - alpha * alpha);
    let tangent = direction_or(view - normal * dot(normal, view), vec3f(0.0));
    return SplitLobe(tangent, along, sqrt(max(1.0 - along * along, vec4f(1e-6))),
                     alpha * width, weights / dot(weights, vec4f(1.0)));
}

// Indirect light comes from ordered sources. Each answers with a vec4f: its light times its coverage, and that
// coverage, from 0 (no answer) to 1. Black with full coverage is an answer, and hides the sources behind it.
// Diffuse sources give irradiance; specular ones give radiance, averaged over the lobe.
#include "shading/brdf.wgsl"

// Fills what `front` left open from `back`.
fn fall_back(front: vec4f, back: vec4f) -> vec4f {
    return front + back * (1.0 - front.a);
}

// From ambient visibility alone. Lagarde and de Rousiers, "Moving Frostbite to Physically Based Rendering".
fn specular_visibility(brdf: Brdf, ambient_visibility: f32) -> f32 {
    let n_dot_v = dot(brdf.normal, brdf.view);
    return saturate(pow(n_dot_v + ambient_visibility, exp2(-16.0 * brdf.alpha - 1.0)) - 1.0 + ambient_visibility);
}

// Passes the two cascades' answers through the BRDF.
fn reflect_indirect(brdf: Brdf, irradiance: vec3f, radiance: vec3f) -> Reflected {
    return Reflected(brdf.diffuse_albedo * irradiance / PI, brdf.specular_albedo * radiance);
}

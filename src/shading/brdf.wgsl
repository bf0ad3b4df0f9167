// glTF's metallic-roughness BRDF. Two terms are added so that it neither loses nor gains energy: light that bounces
// between microfacets (Turquin, "Practical multiple scattering compensation for microfacet models"), and a diffuse
// lobe that gets exactly what the specular one lets through. All directions are unit vectors away from the surface.
#include "shading/color.wgsl"
#include "shading/sampling.wgsl"

// Keeps the highlight of a point light on a perfect mirror finite.
const MIN_ALPHA = 0.002;

// A material at one point.
struct Surface {
    base_color: vec3f,
    opacity: f32,
    emissive: vec3f,
    occlusion: f32,
    dielectric_f0: vec3f,
    dielectric_f90: f32,
    metallic: f32,
    roughness: f32,  // perceptual
    transmission: f32,
}

// A surface as seen from one direction. The albedos and the transmittance sum to at most 1.
struct Brdf {
    normal: vec3f,
    view: vec3f,
    alpha: f32,
    f0: vec3f,
    f90: f32,
    multiple_scattering: vec3f,  // multiplies the single-scattering lobe
    specular_albedo: vec3f,
    diffuse_albedo: vec3f,
    transmittance: vec3f,  // straight through a thin wall
}

// Light that leaves a surface, by the lobe that reflected it.
struct Reflected {
    diffuse: vec3f,
    specular: vec3f,
}

// The cross product keeps its precision at the peak of a narrow lobe, where 1 - cos^2 has none.
fn ggx_distribution(normal: vec3f, half_vector: vec3f, alpha: f32) -> f32 {
    let sine = cross(normal, half_vector);
    let cosine = dot(normal, half_vector) * alpha;
    let k = alpha / (dot(sine, sine) + cosine * cosine);
    return k * k / PI;
}

// cosine * (1 + 2 Lambda), for Smith's Lambda.
fn ggx_projected_area(cosine: f32, alpha: f32) -> f32 {
    return sqrt(mix(cosine * cosine, 1.0, alpha * alpha));
}

// Height-correlated masking and shadowing, over 4 n.l n.v.
fn ggx_visibility(n_dot_v: f32, n_dot_l: f32, alpha: f32) -> f32 {
    return 0.5 / (n_dot_l * ggx_projected_area(n_dot_v, alpha) + n_dot_v * ggx_projected_area(n_dot_l, alpha));
}

// Lobe * n.l / density without Fresnel, for a direction reflected about `sample_visible_normal`.
fn ggx_sample_weight(n_dot_v: f32, n_dot_l: f32, alpha: f32) -> f32 {
    return 2.0 * n_dot_l * (n_dot_v + ggx_projected_area(n_dot_v, alpha)) * ggx_visibility(n_dot_v, n_dot_l, alpha);
}

fn schlick_weight(cosine: f32) -> f32 {
    let x = saturate(1.0 - cosine);
    return x * x * x * x * x;
}

// The BRDF table holds (A, B), where f0 A + f90 B is the albedo of the single-scattering lobe. Its axes are the root
// of n.v and perceptual roughness, from the first texel's centre to the last's.
fn read_brdf_table(table: texture_2d<f32>, linear_clamp: sampler, n_dot_v: f32, roughness: f32) -> vec2f {
    let size = vec2f(textureDimensions(table));
    let uv = (vec2f(sqrt(n_dot_v), roughness) * (size - 1.0) + 0.5) / size;
    return textureSampleLevel(table, linear_clamp, uv, 0.0).xy;
}

fn multiple_scattering_albedo(f0: vec3f, f90: f32, split: vec2f) -> vec3f {
    return (f0 * split.x + f90 * split.y) * (1.0 + f0 * (1.0 / (split.x + split.y) - 1.0));
}

fn make_brdf(surface: Surface, shading_normal: vec3f, view: vec3f, table: texture_2d<f32>,
             linear_clamp: sampler) -> Brdf {
    var brdf: Brdf;
    // Interpolated and mapped normals can face away from the eye: turn them until they graze.
    brdf.normal = normalize(shading_normal + view * max(0.01 - dot(shading_normal, view), 0.0));
    brdf.view = view;
    brdf.alpha = max(surface.roughness * surface.roughness, MIN_ALPHA);
    brdf.f0 = mix(surface.dielectric_f0, surface.base_color, surface.metallic);
    brdf.f90 = mix(surface.dielectric_f90, 1.0, surface.metallic);

    let split = read_brdf_table(table, linear_clamp, saturate(dot(brdf.normal, view)), surface.roughness);
    let dielectric = multiple_scattering_albedo(surface.dielectric_f0, surface.dielectric_f90, split);
    let metal = multiple_scattering_albedo(surface.base_color, 1.0, split);
    brdf.specular_albedo = mix(dielectric, metal, surface.metallic);
    brdf.multiple_scattering = brdf.specular_albedo / max(brdf.f0 * split.x + brdf.f90 * split.y, vec3f(1e-9));

    let entering = surface.base_color * (1.0 - surface.metallic) * saturate(1.0 - max_channel(dielectric));
    brdf.diffuse_albedo = entering * (1.0 - surface.transmission);
    brdf.transmittance = entering * surface.transmission;
    return brdf;
}

// The BRDF times n.l. `alpha_variance` widens the lobe, for a source or a pixel that spans a range of angles.
fn evaluate_brdf(brdf: Brdf, light: vec3f, alpha_variance: f32) -> Reflected {
    let n_dot_l = dot(brdf.normal, light);
    if n_dot_l <= 0.0 {
        return Reflected();
    }
    let alpha = sqrt(saturate(brdf.alpha * brdf.alpha + alpha_variance));
    let half_vector = normalize(brdf.view + light);
    let fresnel = mix(brdf.f0, vec3f(brdf.f90), schlick_weight(dot(half_vector, light)));
    let lobe = ggx_distribution(brdf.normal, half_vector, alpha) *
               ggx_visibility(dot(brdf.normal, brdf.view), n_dot_l, alpha);
    return Reflected(brdf.diffuse_albedo * (n_dot_l / PI), fresnel * brdf.multiple_scattering * (lobe * n_dot_l));
}

// Where the specular lobe points: rough ones lean from the mirror direction towards the normal.
// Lagarde and de Rousiers, "Moving Frostbite to Physically Based Rendering".
fn dominant_reflection(brdf: Brdf) -> vec3f {
    let smoothness = 1.0 - brdf.alpha;
    return mix(brdf.normal, reflect(-brdf.view, brdf.normal), smoothness * (sqrt(smoothness) + brdf.alpha));
}

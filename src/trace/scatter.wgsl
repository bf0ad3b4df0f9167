// Directions drawn from the BRDF.
#include "shading/brdf.wgsl"
#include "trace/directions.wgsl"
#include "trace/random.wgsl"

@group(0) @binding(32) var brdf_table: texture_2d<f32>;

fn specular_share(brdf: Brdf) -> f32 {
    let specular = luma(brdf.specular_albedo);
    return specular / max(specular + luma(brdf.diffuse_albedo), 1e-20);
}

// Most of the directions that a very rough lobe's facets give point into the surface, so a cosine serves it better.
fn specular_chance(brdf: Brdf) -> f32 {
    return specular_share(brdf) * (1.0 - brdf.alpha * brdf.alpha);
}

fn sample_brdf(brdf: Brdf, random: vec2f) -> vec3f {
    let chance = specular_chance(brdf);
    if random.x >= chance {
        return sample_cosine(brdf.normal, vec2f(reuse(random.x, chance, 1.0 - chance), random.y));
    }
    let basis = basis_around(brdf.normal);
    let facet = sample_visible_normal(brdf.view * basis, brdf.alpha, vec2f(random.x / chance, random.y));
    return reflect(-brdf.view, basis * facet);
}

// By solid angle.
fn brdf_density(brdf: Brdf, direction: vec3f) -> f32 {
    let n_dot_v = dot(brdf.normal, brdf.view);
    let facets = ggx_distribution(brdf.normal, direction_or(brdf.view + direction, brdf.normal), brdf.alpha);
    let specular = facets / (2.0 * (n_dot_v + ggx_projected_area(n_dot_v, brdf.alpha)));
    return mix(max(dot(brdf.normal, direction), 0.0) / PI, specular, specular_chance(brdf));
}

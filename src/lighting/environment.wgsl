// The environment as the last source of both cascades. It is a cube whose mips are filtered with ever rougher GGX
// lobes. The roughest of those is exactly a cosine lobe, so the last mip is also irradiance over pi.
#include "shading/sampling.wgsl"

// Perceptual roughness is (mip / last mip) to this power, which spends more mips on smooth surfaces.
const ENVIRONMENT_ROUGHNESS_POWER = 1.5;

// `scale` turns texels into radiance.
fn environment_specular(cube: texture_cube<f32>, trilinear: sampler, scale: f32, direction: vec3f,
                        roughness: f32) -> vec4f {
    let mip = pow(max(roughness, 1e-6), 1.0 / ENVIRONMENT_ROUGHNESS_POWER) * f32(textureNumLevels(cube) - 1u);
    return vec4f(textureSampleLevel(cube, trilinear, direction, mip).rgb * scale, 1.0);
}

fn environment_diffuse(cube: texture_cube<f32>, trilinear: sampler, scale: f32, normal: vec3f) -> vec4f {
    return environment_specular(cube, trilinear, scale * PI, normal, 1.0);
}

// Where a unit direction lies in an equirectangular panorama: +y at the top, -z in the middle, +x to its right.
fn panorama_uv(direction: vec3f) -> vec2f {
    let level = length(direction.xz);
    let azimuth = select(0.0, atan2(direction.x, -direction.z), level > 0.0);
    return vec2f(0.5 + azimuth / (2.0 * PI), atan2(level, direction.y) / PI);
}

// The unit direction through `uv` on one face of a cube.
fn cube_direction(face: u32, uv: vec2f) -> vec3f {
    let p = 2.0 * uv - 1.0;
    let side = select(1.0, -1.0, (face & 1u) != 0u);
    let x_face = vec3f(side, -p.y, -side * p.x);
    let y_face = vec3f(p.x, side, side * p.y);
    let z_face = vec3f(side * p.x, -p.y, side);
    return normalize(select(select(z_face, y_face, face < 4u), x_face, face < 2u));
}

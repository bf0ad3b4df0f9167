// From points in the unit square to discs and directions.
#include "shading/sampling.wgsl"

fn sample_disc(random: vec2f) -> vec2f {
    let angle = 2.0 * PI * random.y;
    return sqrt(random.x) * vec2f(cos(angle), sin(angle));
}

fn sample_cosine(normal: vec3f, random: vec2f) -> vec3f {
    return basis_around(normal) * vec3f(sample_disc(random), sqrt(1.0 - random.x));
}

fn sample_sphere(random: vec2f) -> vec3f {
    return vec3f(2.0 * sqrt(1.0 - random.x) * sample_disc(random), 1.0 - 2.0 * random.x);
}

// A direction drawn around a smooth normal may point into the face. Mirroring it loses no light.
fn above_face(direction: vec3f, face_normal: vec3f) -> vec3f {
    return direction - face_normal * (2.0 * min(dot(direction, face_normal), 0.0));
}

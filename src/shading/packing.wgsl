// Unit vectors in two numbers: Cigolle et al., "A Survey of Efficient Representations for Independent Unit Vectors".

fn sign_not_zero(v: vec2f) -> vec2f {
    return select(vec2f(-1.0), vec2f(1.0), v >= vec2f(0.0));
}

// From a direction of any length to [-1, 1] squared.
fn to_octahedral(direction: vec3f) -> vec2f {
    let p = direction.xy / dot(abs(direction), vec3f(1.0));
    return select(p, (1.0 - abs(p.yx)) * sign_not_zero(p), direction.z < 0.0);
}

fn from_octahedral(p: vec2f) -> vec3f {
    let z = 1.0 - abs(p.x) - abs(p.y);
    return normalize(vec3f(p - sign_not_zero(p) * max(-z, 0.0), z));
}

// The texel of an rg16uint normal buffer: within 0.004 degrees, and exact along the axes.
fn pack_normal(normal: vec3f) -> vec2u {
    return vec2u(round(to_octahedral(normal) * 32767.0) + 32767.0);
}

fn unpack_normal(texel: vec2u) -> vec3f {
    return from_octahedral((vec2f(texel) - 32767.0) / 32767.0);
}

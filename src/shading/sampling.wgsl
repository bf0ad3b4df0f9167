// Point sets, directions and filter taps.

const PI = 3.14159265359;

// Point `index` of `count`, spread evenly over the unit square.
fn hammersley(index: u32, count: u32) -> vec2f {
    return (vec2f(f32(index), f32(reverseBits(index)) * 0x1p-32f * f32(count)) + 0.5) / f32(count);
}

// A rotation that takes +z to the unit vector `normal`. Duff et al., "Building an Orthonormal Basis, Revisited".
fn basis_around(normal: vec3f) -> mat3x3f {
    let side = select(-1.0, 1.0, normal.z >= 0.0);
    let a = -1.0 / (side + normal.z);
    let b = normal.x * normal.y * a;
    return mat3x3f(vec3f(1.0 + side * normal.x * normal.x * a, side * b, -side * normal.x),
                   vec3f(b, side + normal.y * normal.y * a, -normal.y), normal);
}

// A GGX microfacet normal around +z, drawn from those that `view` can see.
// Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps".
fn sample_visible_normal(view: vec3f, alpha: f32, random: vec2f) -> vec3f {
    let stretched = normalize(vec3f(view.xy * alpha, view.z));
    let z = mix(1.0, -stretched.z, random.x);
    let angle = 2.0 * PI * random.y;
    let half_vector = stretched + vec3f(sqrt(saturate(1.0 - z * z)) * vec2f(cos(angle), sin(angle)), z);
    return normalize(vec3f(half_vector.xy * alpha, half_vector.z));
}

// A cubic B-spline over 4x4 texels as four bilinear taps: at (low.x or high.x, low.y or high.y), in texels.
// Sigg and Hadwiger, "Fast Third-Order Texture Filtering".
struct CubicTaps {
    low: vec2f,
    high: vec2f,
    high_weight: vec2f,
}

fn cubic_taps(texel_position: vec2f) -> CubicTaps {
    let center = floor(texel_position - 0.5) + 0.5;
    let t = texel_position - center;
    let s = 1.0 - t;
    let first = s * s * s / 6.0;
    let last = t * t * t / 6.0;
    let high_weight = last + 2.0 / 3.0 - s * s * (1.0 - 0.5 * s);
    return CubicTaps(center - first / (1.0 - high_weight), center + 1.0 + last / high_weight, high_weight);
}

// `vector` at unit length however short it is, or `fallback` when it is zero.
fn direction_or(vector: vec3f, fallback: vec3f) -> vec3f {
    let size = dot(abs(vector), vec3f(1.0));
    return select(fallback, normalize(vector / size), size > 1e-36);
}

// Vertex `index` of a triangle that covers the viewport, infinitely far away.
fn far_triangle(index: u32) -> vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

// L2 spherical harmonics as plain polynomials, in the order of Harmonics in <sconce/probe_grid.hpp>.
// Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment Maps".

// The eight that follow the constant 1, at a unit vector.
fn harmonics_at(n: vec3f) -> mat2x4f {
    return mat2x4f(vec4f(n, n.x * n.y), vec4f(n.yz * n.zx, n.x * n.x - n.y * n.y, 3.0 * n.z * n.z - 1.0));
}

// A light of 1 lux from a direction gives irradiance whose factors are this constant, and then `harmonics_of_light`.
const CONSTANT_OF_LIGHT = 0.25;

fn harmonics_of_light(direction: vec3f) -> mat2x4f {
    let at = harmonics_at(direction);
    return mat2x4f(at[0] * vec4f(32.0, 32.0, 32.0, 60.0), at[1] * vec4f(60.0, 60.0, 15.0, 5.0)) * (1.0 / 64.0);
}

// Low-discrepancy numbers: each pair of dimensions is a shuffled and scrambled Sobol sequence of its own.
// Burley, "Practical Hash-based Owen Scrambling".

struct Sampler {
    seed: u32,
    reversed_index: u32,
}

fn hash(value: u32) -> u32 {
    var x = (value ^ (value >> 16u)) * 0x21f0aaadu;
    x = (x ^ (x >> 15u)) * 0x735a2d97u;
    return x ^ (x >> 15u);
}

// Any aligned run of 2^n indices in one stream is evenly spread.
fn start_sampler(stream: u32, index: u32) -> Sampler {
    return Sampler(hash(stream ^ 0x68bc21ebu), reverseBits(index));
}

// Flips each bit by a hash of those below it: an Owen scramble of a number whose bits are reversed.
fn scramble(value: u32, seed: u32) -> u32 {
    var x = value ^ (value * 0x3d20adeau);
    x = (x + seed) * ((seed >> 16u) | 1u);
    x ^= x * 0x05526c56u;
    return x ^ (x * 0x53a22864u);
}

// Sobol's second dimension with its bits reversed. Its matrix is Pascal's triangle, which factors into five steps.
fn pascal(index: u32) -> u32 {
    var x = index ^ (index >> 16u);
    x ^= (x >> 8u) & 0x00ff00ffu;
    x ^= (x >> 4u) & 0x0f0f0f0fu;
    x ^= (x >> 2u) & 0x33333333u;
    return x ^ ((x >> 1u) & 0x55555555u);
}

// In [0, 1) squared.
fn next_2d(random: ptr<function, Sampler>) -> vec2f {
    let seed = hash((*random).seed + 0x9e3779b9u);
    (*random).seed = seed;
    let index = reverseBits(scramble((*random).reversed_index, seed));
    let bits = vec2u(scramble(index, seed * 0x2c1b3c6du), scramble(pascal(index), seed * 0x297a2d39u));
    return vec2f(reverseBits(bits) >> vec2u(8u)) * 0x1p-24f;
}

// What is left of a number in [0, 1) once it has fallen between `low` and `low + width`.
fn reuse(value: f32, low: f32, width: f32) -> f32 {
    return clamp((value - low) / width, 0.0, 0x1.fffffep-1f);
}

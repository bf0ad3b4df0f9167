// What the dilation pass leaves for later passes, and how they read it.
//
// Disocclusion needs no depth threshold. Each surface claims the place that it had a frame ago, in cells of 2x2 pixels,
// and the nearest claim wins. A pixel was hidden if the winner of its own cell moves differently.

struct ClaimGrid {
    cells: vec2i,
    first: i32,  // the buffer holds two grids: one is cleared while the other fills
}

struct Motion {
    pixels: vec2f,  // previous minus current position, in input pixels
    slip: u32,      // 0 to 3: how differently the surface behind moves
}

// Two half floats, whose last bits hold the slip.
fn pack_motion(motion: Motion) -> u32 {
    return (pack2x16float(motion.pixels) & 0xfffefffeu) | ((motion.slip * 0x8001u) & 0x00010001u);
}

fn unpack_motion(bits: u32) -> Motion {
    return Motion(unpack2x16float(bits & 0xfffefffeu), (bits & 1u) | ((bits >> 15u) & 2u));
}

// In quarters of a pixel. A claim keeps 8 bits of each axis, which is enough for differences.
fn motion_steps(pixels: vec2f) -> vec2i {
    const ROUNDER = 12582912.0;  // leaves the nearest integer in the low bits
    return bitcast<vec2i>(4.0 * pixels + ROUNDER) - bitcast<vec2i>(vec2f(ROUNDER));
}

fn claimed_cell(grid: ClaimGrid, pixel: vec2i, steps: vec2i) -> i32 {
    let cell = clamp((pixel >> vec2u(1)) + ((steps + 4) >> vec2u(3)), vec2i(0), grid.cells - 1);
    return grid.first + cell.y * grid.cells.x + cell.x;
}

// Claims sort by nearness, of which they keep 5 bits of exponent and 11 of mantissa.
fn make_claim(nearness_bits: u32, steps: vec2i) -> u32 {
    const SMALLEST = 96u << 23u;
    let rank = ((max(nearness_bits, SMALLEST) - SMALLEST) << 4u) & 0xffff0000u;
    return rank | (u32(steps.x & 255) << 8u) | u32(steps.y & 255);
}

// How fast the winner of a cell moves past the surface with `steps`, in input pixels a frame.
fn occluder_speed(winner: u32, steps: vec2i) -> f32 {
    let wrapped = ((vec2i(i32(winner >> 8u), i32(winner)) - steps) << vec2u(24)) >> vec2u(24);
    return 0.25 * f32(max(abs(wrapped.x), abs(wrapped.y)));
}

// One step of difference can be rounding alone.
fn disocclusion_at(occluder_speed: f32) -> f32 {
    return saturate(2.0 * occluder_speed - 0.5);
}

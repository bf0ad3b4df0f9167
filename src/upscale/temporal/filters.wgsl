// Separable 3x3 filters from the input's samples to a quad's pixels, and statistics of those samples.
#include "upscale/temporal/tile.wgsl"

// A column for each channel, holding the quad's four pixels row by row, so that all arithmetic is on full vectors.
alias Quad = mat4x4<half>;

// For each axis, the weights of three taps (columns) at the quad's two pixels.
struct Filter {
    x: mat3x2<half>,
    y: mat3x2<half>,
}

fn filtered(block: Block, kernel: Filter) -> Quad {
    let top = kernel.x * transpose(block.top);
    let middle = kernel.x * transpose(block.middle);
    let bottom = kernel.x * transpose(block.bottom);
    let upper = top * kernel.y[0].x + middle * kernel.y[1].x + bottom * kernel.y[2].x;
    let lower = top * kernel.y[0].y + middle * kernel.y[1].y + bottom * kernel.y[2].y;
    return Quad(half4(upper[0], lower[0]), half4(upper[1], lower[1]), half4(upper[2], lower[2]), half4(upper[3], lower[3]));
}

// The quadratic B-spline. A ramp comes through it exactly, so jitter does not show there.
// `offsets` are the two pixels' distances from the middle tap, in input pixels.
fn spline_taps(offsets: half2) -> mat3x2<half> {
    let spread = offsets * offsets + 0.25;
    return mat3x2(0.5 * (spread - offsets), 1.0 - spread, 0.5 * (spread + offsets));
}

struct GaussianTaps {
    taps: mat3x2<half>,
    total: half2,  // before they were normalised
}

// 2^(-falloff d^2), with d in output pixels.
fn gaussian_taps(offsets: vec2f, ratio: f32, falloff: f32) -> GaussianTaps {
    let scale = -falloff * ratio * ratio;
    let before = exp2(scale * (offsets + 1.0) * (offsets + 1.0));
    let middle = exp2(scale * offsets * offsets) + 1e-20;
    let after = exp2(scale * (offsets - 1.0) * (offsets - 1.0));
    let total = before + middle + after;
    let share = 1.0 / total;
    return GaussianTaps(mat3x2(half2(before * share), half2(middle * share), half2(after * share)), half2(total));
}

fn row_min(row: mat3x4<half>) -> half4 { return min(row[0], min(row[1], row[2])); }
fn row_max(row: mat3x4<half>) -> half4 { return max(row[0], max(row[1], row[2])); }

fn block_min(block: Block) -> half4 {
    return min(row_min(block.top), min(row_min(block.middle), row_min(block.bottom)));
}

fn block_max(block: Block) -> half4 {
    return max(row_max(block.top), max(row_max(block.middle), row_max(block.bottom)));
}

fn block_mean(block: Block) -> half4 {
    let columns = block.top + block.middle + block.bottom;
    return (columns[0] + columns[1] + columns[2]) * (1.0 / 9.0);
}

fn mean_luma_magnitude(block: Block) -> half {
    let columns = abs(transpose(block.top)[0]) + abs(transpose(block.middle)[0]) + abs(transpose(block.bottom)[0]);
    return dot(columns, half3(1.0 / 9.0));
}

// Separable 3x3 filters from the input's samples to a quad's pixels, and statistics of those samples.
#include "upscale/temporal/quad.wgsl"
#include "upscale/temporal/tile.wgsl"

// For each axis, the weights of three taps (columns) at the quad's two pixels.
struct Filter {
    x: mat3x2<half>,
    y: mat3x2<half>,
}

fn weighted(a: half4, b: half4, c: half4, weights: mat3x4<half>) -> half4 {
    return fma(c, weights[2], fma(b, weights[1], a * weights[0]));
}

// Chroma at the left and the right pixel, and then luma and the fourth channel at both.
fn filter_row(row: mat3x4<half>, x: mat3x2<half>) -> mat2x4<half> {
    return mat2x4(weighted(row[0].xyxy, row[1].xyxy, row[2].xyxy, mat3x4(x[0].xxyy, x[1].xxyy, x[2].xxyy)),
                  weighted(row[0].zzww, row[1].zzww, row[2].zzww, mat3x4(x[0].xyxy, x[1].xyxy, x[2].xyxy)));
}

struct Filtered {
    color: Colors,
    fourth: half4,
}

fn filtered(block: Block, kernel: Filter) -> Filtered {
    let a = filter_row(block.top, kernel.x);
    let b = filter_row(block.middle, kernel.x);
    let c = filter_row(block.bottom, kernel.x);
    let y = kernel.y;
    let upper = weighted(a[0], b[0], c[0], mat3x4(y[0].xxxx, y[1].xxxx, y[2].xxxx));
    let lower = weighted(a[0], b[0], c[0], mat3x4(y[0].yyyy, y[1].yyyy, y[2].yyyy));
    let down = mat3x4(y[0].xxyy, y[1].xxyy, y[2].xxyy);
    let luma = weighted(a[1].xyxy, b[1].xyxy, c[1].xyxy, down);
    return Filtered(Colors(mat4x2(upper.xy, upper.zw, lower.xy, lower.zw), luma),
                    weighted(a[1].zwzw, b[1].zwzw, c[1].zwzw, down));
}

// `offsets` are the two pixels' distances from the middle tap, in input pixels. A ramp comes through exactly, so jitter
// does not show on it. A variance of 0 interpolates, and 0.25 is the quadratic B-spline.
fn parabolic_taps(offsets: half2, variance: half) -> mat3x2<half> {
    let spread = fma(offsets, offsets, half2(variance));
    return mat3x2(0.5 * (spread - offsets), 1.0 - spread, 0.5 * (spread + offsets));
}

struct GaussianTaps {
    taps: mat3x2<half>,
    total: vec2f,  // before they were normalised
}

// 2^-(narrowness * d)^2, with d in input pixels.
fn gaussian_taps(offsets: vec2f, narrowness: f32) -> GaussianTaps {
    let middle = offsets * narrowness;
    let before = exp2(-(middle + narrowness) * (middle + narrowness));
    let after = exp2(-(middle - narrowness) * (middle - narrowness));
    let total = before + exp2(-middle * middle) + after + 1e-20;
    let share = 1.0 / total;
    let first = half2(before * share);
    let last = half2(after * share);
    return GaussianTaps(mat3x2(first, 1.0 - (first + last), last), total);
}

fn row_min(row: mat3x4<half>) -> half4 { return min(row[0], min(row[1], row[2])); }
fn row_max(row: mat3x4<half>) -> half4 { return max(row[0], max(row[1], row[2])); }

fn block_min(block: Block) -> half4 {
    return min(row_min(block.top), min(row_min(block.middle), row_min(block.bottom)));
}

fn block_max(block: Block) -> half4 {
    return max(row_max(block.top), max(row_max(block.middle), row_max(block.bottom)));
}

fn block_sum(block: Block) -> half4 {
    let columns = block.top + block.middle + block.bottom;
    return columns[0] + columns[1] + columns[2];
}

// Of luma, and of the fourth channel.
fn row_magnitude(row: mat3x4<half>) -> half2 { return abs(row[0].zw) + abs(row[1].zw) + abs(row[2].zw); }

fn block_magnitude(block: Block) -> half2 {
    return row_magnitude(block.top) + row_magnitude(block.middle) + row_magnitude(block.bottom);
}

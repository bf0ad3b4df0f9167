// A tiny network that chooses filters and blend weights. It never makes a colour. training/model.py fits its weights.
//
// The trunk runs once per quad. The head runs for each pixel, with a bias from the trunk.
#include "upscale/temporal/weights.wgsl"

// sum + matrix * vector, as four fused steps.
fn add_product(sum: half4, matrix: mat4x4<half>, vector: half4) -> half4 {
    return fma(matrix[3], vector.wwww, fma(matrix[2], vector.zzzz, fma(matrix[1], vector.yyyy, fma(matrix[0], vector.xxxx, sum))));
}

fn relu(value: half4) -> half4 {
    return max(value, half4(0.0));
}

// Four outputs of a layer. Written out, because the checks that compilers add to a loop keep it from being unrolled.
fn dense_16(x: array<half4, 4>, layer: Dense16) -> half4 {
    let w = layer.weights;
    return add_product(add_product(add_product(add_product(layer.bias, w[0], x[0]), w[1], x[1]), w[2], x[2]), w[3], x[3]);
}

fn dense_24(x: array<half4, 6>, layer: Dense24) -> half4 {
    let w = layer.weights;
    let most = dense_16(array(x[0], x[1], x[2], x[3]), Dense16(array(w[0], w[1], w[2], w[3]), layer.bias));
    return add_product(add_product(most, w[4], x[4]), w[5], x[5]);
}

struct QuadChoices {
    history_shape: vec3f,  // see cubic_weights
    falloff: f32,          // of the filter that adds this frame's samples
    variance: half,        // of the spatial picture's filter
    spatial_weight: half,  // the confidence that the spatial picture counts for
    relight: half,         // how much of the mean residual is a change of light
    back_project: half,    // how far to correct history by the residuals, and not by the samples themselves
    memory: half4,
    head_bias: array<half4, 2>,
}

fn choose_for_quad(features: array<half4, 6>) -> QuadChoices {
    let first = array(relu(dense_24(features, FIRST[0])), relu(dense_24(features, FIRST[1])),
                      relu(dense_24(features, FIRST[2])), relu(dense_24(features, FIRST[3])),
                      relu(dense_24(features, FIRST[4])), relu(dense_24(features, FIRST[5])));
    let second = array(relu(dense_24(first, SECOND[0])), relu(dense_24(first, SECOND[1])),
                       relu(dense_24(first, SECOND[2])), relu(dense_24(first, SECOND[3])));
    let filters = vec4f(saturate4(dense_16(second, THIRD[0]))) * vec4f(2.0, 2.0, 4.0, 11.0) + vec4f(0.0, 0.0, -2.0, 1.0);
    let blends = saturate4(dense_16(second, THIRD[1]));
    return QuadChoices(filters.xyz, filters.w, 0.3 * blends.x, 0.02 + blends.y, blends.z, blends.w,
                       saturate4(dense_16(second, THIRD[2])), array(dense_16(second, THIRD[3]), dense_16(second, THIRD[4])));
}

// Each holds the quad's four pixels.
struct PixelChoices {
    keep: half4,    // history's share against the spatial picture
    retain: half4,  // the share of its confidence that history keeps besides
    clip: half4,    // how far history is pulled into the range of this frame's samples
    detail: half4,  // -1 to 1: how much of the difference between cubic and bilinear history is added again
}

// Eight columns of four pixels.
struct PixelValues {
    low: mat4x4<half>,
    high: mat4x4<half>,
}

fn neuron(x: PixelValues, weights: mat2x4<half>, bias: half) -> half4 {
    return add_product(add_product(half4(bias), x.low, weights[0]), x.high, weights[1]);
}

fn hidden_neurons(x: PixelValues, weights: array<mat2x4<half>, 4>, bias: half4) -> mat4x4<half> {
    return mat4x4(relu(neuron(x, weights[0], bias[0])), relu(neuron(x, weights[1], bias[1])),
                  relu(neuron(x, weights[2], bias[2])), relu(neuron(x, weights[3], bias[3])));
}

fn choose_for_pixels(features: PixelValues, bias: array<half4, 2>) -> PixelChoices {
    let hidden = PixelValues(hidden_neurons(features, HEAD_LOW, bias[0]), hidden_neurons(features, HEAD_HIGH, bias[1]));
    return PixelChoices(saturate4(neuron(hidden, HEAD_OUT[0], HEAD_BIAS[0])), saturate4(neuron(hidden, HEAD_OUT[1], HEAD_BIAS[1])),
                        saturate4(neuron(hidden, HEAD_OUT[2], HEAD_BIAS[2])),
                        2.0 * saturate4(neuron(hidden, HEAD_OUT[3], HEAD_BIAS[3])) - 1.0);
}

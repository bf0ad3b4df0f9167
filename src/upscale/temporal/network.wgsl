// A tiny network that chooses filters and blend weights. It never makes a colour. training/model.py fits its weights.
//
// The trunk runs once per quad. The head runs for each pixel, with a bias from the trunk.
#include "upscale/temporal/quad.wgsl"
#include "upscale/temporal/weights.wgsl"

fn relu(value: half4) -> half4 {
    return max(value, half4(0.0));
}

// Four outputs of a layer. Written out, because the checks that compilers add to a loop keep it from being unrolled.
// `one` is a 1 that the compiler cannot see: NVIDIA's spends five instructions on each pair of constant addends.
fn dense_16(x: array<half4, 4>, layer: Dense16, one: half) -> half4 {
    let w = layer.weights;
    let half_way = add_product(add_product(layer.bias * one, w[0], x[0]), w[1], x[1]);
    return add_product(add_product(half_way, w[2], x[2]), w[3], x[3]);
}

fn dense_24(x: array<half4, 6>, layer: Dense24, one: half) -> half4 {
    let w = layer.weights;
    let most = dense_16(array(x[0], x[1], x[2], x[3]), Dense16(array(w[0], w[1], w[2], w[3]), layer.bias), one);
    return add_product(add_product(most, w[4], x[4]), w[5], x[5]);
}

struct QuadChoices {
    narrowness: f32,      // of the filter that adds this frame's samples, per output pixel
    variance: f32,        // of the spatial picture's filter
    spatial_weight: f32,  // the confidence that the spatial picture counts for
    relight: f32,         // how much of the mean residual is a change of light
    crispen: f32,         // how much detail is added to history, for each unit of resampling blur
    deblur: f32,          // how much detail is added to the output alone
    back_project: f32,    // how far to correct history by the residuals, and not by the samples themselves
    chroma_clip: f32,     // the least clip for chroma, which the head does not see
    memory: half4,
    hidden_bias: half4,
    output_bias: half4,
}

fn choose_for_quad(features: array<half4, 6>, one: half) -> QuadChoices {
    let first = array(relu(dense_24(features, FIRST[0], one)), relu(dense_24(features, FIRST[1], one)),
                      relu(dense_24(features, FIRST[2], one)), relu(dense_24(features, FIRST[3], one)));
    let second = array(relu(dense_16(first, SECOND[0], one)), relu(dense_16(first, SECOND[1], one)),
                       relu(dense_16(first, SECOND[2], one)), relu(dense_16(first, SECOND[3], one)));
    let filters = vec4f(saturate4(dense_16(second, THIRD[0], one)));
    let blends = vec4f(saturate4(dense_16(second, THIRD[1], one)));
    return QuadChoices(0.8 + 2.7 * filters.x, 0.15 + 0.2 * filters.y, 0.02 + filters.z, filters.w,
                       4.0 * blends.x - 2.0, blends.y, blends.z, blends.w,
                       saturate4(dense_16(second, THIRD[2], one)), dense_16(second, THIRD[3], one),
                       dense_16(second, THIRD[4], one));
}

fn first_choices() -> QuadChoices {
    var choices: QuadChoices;
    choices.narrowness = 1.475;
    choices.variance = 0.25;
    choices.spatial_weight = 0.52;
    return choices;
}

// Each holds the quad's four pixels.
struct PixelChoices {
    keep: half4,    // history's share against the spatial picture
    retain: half4,  // the share of its confidence that history keeps besides
    clip: half4,    // how far history is pulled into the range of this frame's samples
    trust: half4,   // the share of their weight that the samples get
}

// Eight columns of four pixels.
struct PixelFeatures {
    low: mat4x4<half>,
    high: mat4x4<half>,
}

fn hidden_neuron(x: PixelFeatures, weights: mat2x4<half>, bias: half) -> half4 {
    return relu(add_product(add_product(half4(bias), x.low, weights[0]), x.high, weights[1]));
}

fn choose_for_pixels(x: PixelFeatures, quad: QuadChoices) -> PixelChoices {
    let hidden = mat4x4(hidden_neuron(x, HEAD[0], quad.hidden_bias[0]), hidden_neuron(x, HEAD[1], quad.hidden_bias[1]),
                        hidden_neuron(x, HEAD[2], quad.hidden_bias[2]), hidden_neuron(x, HEAD[3], quad.hidden_bias[3]));
    return PixelChoices(saturate4(add_product(quad.output_bias.xxxx, hidden, HEAD_OUTPUT[0])),
                        saturate4(add_product(quad.output_bias.yyyy, hidden, HEAD_OUTPUT[1])),
                        saturate4(add_product(quad.output_bias.zzzz, hidden, HEAD_OUTPUT[2])),
                        saturate4(add_product(quad.output_bias.wwww, hidden, HEAD_OUTPUT[3])));
}

#include <cmath>

#include "gpu/kernel.hpp"
#include "upscale/shaders.hpp"
#include "upscale/sharpen/arguments.hpp"

namespace sconce {
namespace {

struct UpscaleParams {  // Params in upscale.wgsl
    gpu::Rect input;
    gpu::Rect output;
    std::array<float, 2> scale;
    uint32_t window_width;
    uint32_t rows_per_thread;
    float sharpness;
    float gain;
    uint32_t denoise;
};
static_assert(sizeof(UpscaleParams) == 64);

// As in upscale.wgsl.
constexpr uint32_t tile_width = 32;
constexpr uint32_t thread_rows = 8;
constexpr uint32_t window_texels = 1024;
constexpr uint32_t margin = 2;
constexpr uint32_t rows_above_output = 1;

constexpr uint32_t tallest_tile = 128;

/// The most texels that a run of output pixels reads along one axis, wherever it starts.
uint32_t window_side(uint32_t pixels, float scale) {
    constexpr float rounding = 0.01f;
    return static_cast<uint32_t>(std::ceil(static_cast<float>(pixels - 1) * scale + rounding)) + 2 + 2 * margin;
}

/// The tallest tile whose window fits workgroup memory. It follows the ratio, so that no ratio needs its own shader.
uint32_t fitting_tile_height(uint32_t window_width, float scale) {
    uint32_t height = tallest_tile;
    while (window_width * window_side(height, scale) > window_texels) height -= thread_rows;
    return height;
}

/// Sharpening acts on input texels, which lie further apart than output pixels: this is 1 / ratio^1.5.
float sharpening_gain(std::array<float, 2> scale) { return std::pow(scale[0] * scale[1], 0.75f); }

}  // namespace

struct SpatialUpscaler::State {
    gpu::Kernel kernel;
    Sharpener sharpener;
};

SpatialUpscaler::SpatialUpscaler(Context& context)
    : state_(new State{{context, "spatial upscale", shaders::spatial_upscale}, Sharpener{context}}) {}

SpatialUpscaler::~SpatialUpscaler() = default;
SpatialUpscaler::SpatialUpscaler(SpatialUpscaler&&) noexcept = default;
SpatialUpscaler& SpatialUpscaler::operator=(SpatialUpscaler&&) noexcept = default;

void SpatialUpscaler::encode(WGPUCommandEncoder encoder, const SpatialInputs& inputs, const TextureRef& output) {
    const auto [encoding, format] = upscale::check_spatial_arguments(inputs, output, false);
    const Size from = inputs.color.size();
    const Size to = output.size();
    if (to.width < from.width || to.height < from.height) {
        throw Error{"output is " + to_string(to) + ", but must be no smaller than color, " + to_string(from)};
    }
    if (to == from) return state_->sharpener.encode(encoder, inputs, output);

    const std::array scale{static_cast<float>(from.width) / static_cast<float>(to.width),
                           static_cast<float>(from.height) / static_cast<float>(to.height)};
    const uint32_t window_width = window_side(tile_width, scale[0]);
    const uint32_t tile_height = fitting_tile_height(window_width, scale[1]);
    const UpscaleParams params{.input = inputs.color,
                               .output = output,
                               .scale = scale,
                               .window_width = window_width,
                               .rows_per_thread = tile_height / thread_rows,
                               .sharpness = inputs.sharpness,
                               .gain = sharpening_gain(scale),
                               .denoise = inputs.denoise};
    const Size covered{to.width, to.height + rows_above_output};
    state_->kernel.dispatch(encoder, {.variant = {encoding, format},
                                      .params = params,
                                      .bindings = {{"color", inputs.color}, {"output", output}},
                                      .groups = gpu::groups_covering(covered, {tile_width, tile_height})});
}

}  // namespace sconce

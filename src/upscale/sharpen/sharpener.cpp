#include "gpu/kernel.hpp"
#include "upscale/shaders.hpp"
#include "upscale/sharpen/arguments.hpp"

namespace sconce {
namespace {

struct SharpenParams {  // Params in sharpen.wgsl
    gpu::Rect input;
    gpu::Rect output;
    float sharpness;
    uint32_t denoise;
};
static_assert(sizeof(SharpenParams) == 48);

constexpr Size sharpen_tile{32, 8};

}  // namespace

struct Sharpener::State {
    gpu::Kernel kernel;
};

Sharpener::Sharpener(Context& context) : state_(new State{{context, "sharpen", shaders::sharpen_sharpen}}) {}

Sharpener::~Sharpener() = default;
Sharpener::Sharpener(Sharpener&&) noexcept = default;
Sharpener& Sharpener::operator=(Sharpener&&) noexcept = default;

void Sharpener::encode(WGPUCommandEncoder encoder, const SpatialInputs& inputs, const TextureRef& output) {
    const auto [encoding, format] = upscale::check_spatial_arguments(inputs, output, true);
    const SharpenParams params{inputs.color, output, inputs.sharpness, inputs.denoise};
    state_->kernel.dispatch(encoder, {.variant = {encoding, format},
                                      .params = params,
                                      .bindings = {{"color", inputs.color}, {"output", output}},
                                      .groups = gpu::groups_covering(output.size(), sharpen_tile)});
}

}  // namespace sconce

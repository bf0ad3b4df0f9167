#include <sconce/exposure.hpp>

#include <cfloat>
#include <cmath>

#include "frame/shaders.hpp"
#include "gpu/checks.hpp"
#include "gpu/kernel.hpp"

namespace sconce {
namespace {

struct MeterParams {  // Params in meter.wgsl
    gpu::Rect viewport;
    float pre_exposure_stops;
    float share_to_bright;
    float share_to_dark;
    uint32_t is_reset;
};
static_assert(sizeof(MeterParams) == 32);

constexpr size_t eye_bytes = 8;  // Eye in meter.wgsl

/// Exponential, so that the result after a given time does not depend on the frame rate.
float share_made_up(float delta_seconds, float time_constant) {
    return time_constant == 0 ? 1 : -std::expm1(-delta_seconds / time_constant);
}

}  // namespace

struct Exposure::State {
    gpu::Kernel meter;
    gpu::Buffer eye;
    gpu::Texture exposure;
    ExposureSettings settings;
    bool is_reset = false;
};

Exposure::Exposure(Context& context)
    : state_(new State{{context, "exposure", shaders::exposure_meter},
                       gpu::create_buffer(context, "eye", eye_bytes, WGPUBufferUsage_Storage),
                       gpu::create_texture(context, {"exposure", {1, 1}, WGPUTextureFormat_R32Float})}) {
    gpu::write_texture(context, state_->exposure, 1.0f);
}

Exposure::~Exposure() = default;
Exposure::Exposure(Exposure&&) noexcept = default;
Exposure& Exposure::operator=(Exposure&&) noexcept = default;

void Exposure::encode(WGPUCommandEncoder encoder, const ExposureInputs& inputs) {
    const ExposureSettings& settings = state_->settings;
    gpu::check_input("color", inputs.color);
    gpu::check_range("pre_exposure", inputs.pre_exposure, FLT_MIN, FLT_MAX);
    gpu::check_range("delta_seconds", inputs.delta_seconds, 0, FLT_MAX);
    gpu::check_range("seconds_to_bright", settings.seconds_to_bright, 0, FLT_MAX);
    gpu::check_range("seconds_to_dark", settings.seconds_to_dark, 0, FLT_MAX);

    const MeterParams params{inputs.color, std::log2(inputs.pre_exposure),
                             share_made_up(inputs.delta_seconds, settings.seconds_to_bright),
                             share_made_up(inputs.delta_seconds, settings.seconds_to_dark), state_->is_reset};
    state_->meter.dispatch(
        encoder, {.params = params,
                  .bindings = {{"color", inputs.color}, {"eye", state_->eye}, {"exposure", state_->exposure}}});
    state_->is_reset = false;
}

void Exposure::reset() { state_->is_reset = true; }

TextureRef Exposure::texture() const { return state_->exposure; }

ExposureSettings& Exposure::settings() { return state_->settings; }

}  // namespace sconce

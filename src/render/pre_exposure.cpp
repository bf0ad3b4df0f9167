#include "render/pre_exposure.hpp"

#include <sconce/image.hpp>

#include <bit>
#include <cmath>

#include "render/shaders.hpp"

namespace sconce::render {
namespace {

constexpr uint32_t rows_per_thread = 16;

// The brightest pixel may wander between these without any change, so that sparkles do not cause one every frame.
constexpr float lowest_peak = 0x1p-5f;
constexpr float highest_peak = 0x1p15f;

float power_of_two_below(float value) { return std::exp2(std::clamp(std::floor(std::log2(value)), -80.0f, 40.0f)); }

}  // namespace

PreExposure::PreExposure(Context& context, float typical_radiance)
    : kernel_(context, "peak", shaders::peak),
      peak_(gpu::create_buffer(context, "peak", sizeof(float), WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc)),
      feedback_(context),
      value_(typical_radiance > 0 ? power_of_two_below(2 / typical_radiance) : 1) {}

void PreExposure::measure(WGPUCommandEncoder encoder, const TextureRef& color) {
    if (!feedback_.is_idle()) return;
    wgpuCommandEncoderClearBuffer(encoder, peak_, 0, sizeof(float));
    kernel_.dispatch(encoder, {.params = color.size(),
                               .bindings = {{"color", color}, {"peak", peak_.get()}},
                               .groups = gpu::groups_covering(color.size(), {128, rows_per_thread})});
    feedback_.request(encoder, peak_);
}

bool PreExposure::update() {
    const std::optional<uint32_t> bits = feedback_.poll();
    if (!bits) return false;
    const auto peak = std::bit_cast<float>(*bits);
    const float before = value_;
    if (peak > highest_peak) {
        value_ = power_of_two_below(value_ / (peak >= max_half ? 16 : 4));
    } else if (peak > 0 && peak < lowest_peak) {
        value_ = power_of_two_below(value_ * 4 / peak);
    }
    return value_ != before;
}

}  // namespace sconce::render

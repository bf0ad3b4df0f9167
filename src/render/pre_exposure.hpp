// Chooses what radiance is multiplied by in half-float targets, so that a glint of the sun is not clipped and a
// candle-lit corner does not band.
#pragma once

#include "gpu/feedback.hpp"
#include "gpu/kernel.hpp"

namespace sconce::render {

class PreExposure {
public:
    /// Starts where `typical_radiance` is about 1.
    PreExposure(Context& context, float typical_radiance);

    /// A power of two.
    [[nodiscard]] float value() const { return value_; }
    /// Measures the brightest pixel of a frame that was drawn with `value()`, unless a measurement is on its way.
    void measure(WGPUCommandEncoder encoder, const TextureRef& color);
    /// Takes in a measurement that has been submitted, if it has arrived. Tells whether `value()` changed.
    bool update();

private:
    gpu::Kernel kernel_;
    gpu::Buffer peak_;
    gpu::Feedback feedback_;
    float value_;
};

}  // namespace sconce::render

// The right answer for an upscaler: the same frame, box-filtered over each output pixel.
#pragma once

#include <sconce/image.hpp>
#include <sconce/render.hpp>

#include "gpu/kernel.hpp"

namespace sconce::harness {

class Supersampler {
public:
    Supersampler(Context& context, Size size, uint32_t samples);

    /// Draws `frame` once for each sample and averages on the GPU. The result keeps the frame's pre-exposure.
    Image render(Renderer& renderer, RenderFrame frame);

private:
    Context& context_;
    Size size_;
    std::vector<Jitter> offsets_;
    gpu::Kernel accumulate_;
    gpu::Texture mean_, earlier_mean_;
};

}  // namespace sconce::harness

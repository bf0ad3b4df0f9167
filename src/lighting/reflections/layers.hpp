// The probes' pictures, filtered for every roughness and compressed, in the layers that layout.wgsl describes.
#pragma once

#include <sconce/hdr_compressor.hpp>
#include <sconce/image.hpp>

#include "gpu/kernel.hpp"

namespace sconce::lighting {

class ReflectionLayers {
public:
    ReflectionLayers(Context& context, uint32_t count);

    /// Submits the work, and returns the scale that turns the layer's texels into radiance.
    float fill(uint32_t layer, const Image& picture);
    [[nodiscard]] WGPUTextureView view() const { return view_; }

private:
    void filter(WGPUCommandEncoder encoder, float gain);

    Context& context_;
    HdrCompressor compressor_;
    gpu::Kernel spread_, halve_, sample_lobe_, sum_lobe_;
    gpu::Texture picture_, plain_, filtered_, layers_;
    gpu::TextureView plain_view_, view_;
};

}  // namespace sconce::lighting

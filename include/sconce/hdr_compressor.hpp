// Compresses HDR textures on the GPU: to BC6H, at 1 byte a texel, or else to a shared exponent, at 4.
#pragma once

#include <sconce/gpu.hpp>

namespace sconce {

class HdrCompressor {
public:
    explicit HdrCompressor(Context& context);
    ~HdrCompressor();
    HdrCompressor(HdrCompressor&&) noexcept;
    HdrCompressor& operator=(HdrCompressor&&) noexcept;

    /// For a texture whose first mip is of this size: bc6h-rgb-ufloat if the device has it and both sides are
    /// multiples of 4, as WebGPU requires; else rgb9e5ufloat. A software Device gets the latter, which it reads several
    /// times faster.
    [[nodiscard]] WGPUTextureFormat format(Size size = {}) const;

    /// Fills a whole mip and layer of `target`, which has one of those formats and the usages CopyDst and
    /// TextureBinding. `source` is of the same size, in any float format. Its colour is clipped to [0, 65504], and NaN
    /// becomes 0. Its alpha, from 0 to 1, is how much each texel matters: one of 0 may come out as anything between its
    /// neighbours.
    void encode(WGPUCommandEncoder encoder, const TextureRef& source, const TextureRef& target);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sconce

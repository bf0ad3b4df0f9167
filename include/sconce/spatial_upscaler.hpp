// Enlarges and sharpens one anti-aliased picture, with no history: edge-adaptive upsampling (EASU) and
// contrast-adaptive sharpening (RCAS). Neither effect owns a texture, so sizes and settings may change at every call.
#pragma once

#include <sconce/gpu.hpp>

namespace sconce {

/// What the input's values mean. The output is encoded the same way.
enum class ColorEncoding {
    hdr,      ///< linear, 0 to 1e8. The result scales with the input, so no exposure is needed
    linear,   ///< linear, 0 to 1
    display,  ///< sRGB, a gamma curve or PQ, 0 to 1
};

struct SpatialInputs {
    TextureRef color;  ///< nothing outside the viewport is read. Negative and non-finite channels count as 0
    ColorEncoding encoding = ColorEncoding::hdr;
    float sharpness = 0.5f;  ///< 0 (off) to 1
    bool denoise = false;    ///< sharpens lone pixels, such as grain, less
};

/// Sharpens and upsamples in one pass. Alpha, 0 to 1, is upsampled with the colour, and not sharpened.
class SpatialUpscaler {
public:
    explicit SpatialUpscaler(Context& context);
    ~SpatialUpscaler();
    SpatialUpscaler(SpatialUpscaler&&) noexcept;
    SpatialUpscaler& operator=(SpatialUpscaler&&) noexcept;

    /// `output` is a storage texture (rgba16float, rgba32float or rgba8unorm), no smaller than the input on either
    /// axis.
    void encode(WGPUCommandEncoder encoder, const SpatialInputs& inputs, const TextureRef& output);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The sharpening alone.
class Sharpener {
public:
    explicit Sharpener(Context& context);
    ~Sharpener();
    Sharpener(Sharpener&&) noexcept;
    Sharpener& operator=(Sharpener&&) noexcept;

    /// `output` is a storage texture (rgba16float, rgba32float or rgba8unorm) of the input's size.
    void encode(WGPUCommandEncoder encoder, const SpatialInputs& inputs, const TextureRef& output);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sconce

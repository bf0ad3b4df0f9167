// The first two moments of a picture's brightness, from which a denoiser takes its variance: E[x^2] - E[x]^2.
#pragma once

#include <sconce/gpu.hpp>

namespace sconce {

/// The scalar x that a colour is reduced to. Neither assumes an exposure or a range.
enum class MomentsOf {
    luma,     ///< Rec. 709 luminance
    ycocg_y,  ///< (r + 2g + b) / 4
};

class Moments {
public:
    /// The side, in pixels, of the block that a texel of `coarse()` averages.
    static constexpr uint32_t block = 4;

    Moments(Context& context, Size max_input);
    ~Moments();
    Moments(Moments&&) noexcept;
    Moments& operator=(Moments&&) noexcept;

    /// Records both levels for `source`, a float texture of any size up to `max_input`. Negative values are kept;
    /// a channel that is not finite counts as 0.
    void encode(WGPUCommandEncoder encoder, const TextureRef& source, MomentsOf scalar = MomentsOf::luma);

    /// rg32float, the size of the last source: x and x^2 of each pixel, to be averaged over time or space.
    [[nodiscard]] TextureRef fine() const;
    /// rg32float, that size over `block`, rounded up: E[x] and E[x^2] over the block's pixels inside the source.
    [[nodiscard]] TextureRef coarse() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sconce

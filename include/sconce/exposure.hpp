// Automatic exposure: how much to scale a frame's radiance for display, following changes as an eye does.
#pragma once

#include <sconce/gpu.hpp>

namespace sconce {

/// These may change between any two frames. Each is the time in which 63% of a change, in stops, is made up; 0 snaps.
struct ExposureSettings {
    float seconds_to_bright = 0.25f;  ///< when the scene gets brighter
    float seconds_to_dark = 0.75f;    ///< when it gets darker
};

struct ExposureInputs {
    TextureRef color;        ///< linear, multiplied by `pre_exposure`; any size
    float pre_exposure = 1;  ///< above 0
    float delta_seconds = 1.0f / 60;
};

/// Meters a fixed, sparse set of pixels in one small dispatch, so its cost does not depend on the frame's size.
/// Black, negative and non-finite pixels are left out, and small bright sources count for little. A large part
/// that is far brighter than the rest lowers the exposure, so that it is not burnt out.
class Exposure {
public:
    explicit Exposure(Context& context);
    ~Exposure();
    Exposure(Exposure&&) noexcept;
    Exposure& operator=(Exposure&&) noexcept;

    /// Records one frame's step. The first frame with any light in it sets the exposure at once.
    void encode(WGPUCommandEncoder encoder, const ExposureInputs& inputs);
    /// The next frame sets the exposure at once, as after a camera cut.
    void reset();

    /// 1x1 r32float, valid once `encode`'s commands have run: the factor that brings the log-average of scene radiance
    /// (colour / pre_exposure) to 0.18. It is 1 until light has been seen. The handle never changes.
    [[nodiscard]] TextureRef texture() const;

    [[nodiscard]] ExposureSettings& settings();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sconce

// Picks the size to render at, so that frames take a target time on the GPU.
#pragma once

#include <sconce/core.hpp>

#include <vector>

namespace sconce {

struct ResolutionControllerOptions {
    Size output;
    float target_milliseconds = 1000.0f / 60;  ///< frames settle about a tenth below it
    float min_ratio = 1;                       ///< output size over the largest input size, per axis; at least 1
    float max_ratio = 3;                       ///< the same for the smallest input size
};

/// Starts at the largest size, and holds a size for as long as it fits. It answers an overload after 5 frames, and
/// spare time after 32. Timings may be noisy, late or missing.
class ResolutionController {
public:
    explicit ResolutionController(const ResolutionControllerOptions& options);

    /// The size for the next frame. It has the output's shape, to the nearest pixel.
    [[nodiscard]] Size input_size() const;

    /// Reports the time of an earlier frame, and the size that it was rendered at.
    void report(Size rendered, float milliseconds);

private:
    void resize_for(float milliseconds);

    ResolutionControllerOptions options_;
    float ratio_;
    std::vector<float> times_;  ///< of the latest frames at the current size, oldest first
};

}  // namespace sconce

// Moving pictures for the upscalers to work on.
#pragma once

#include "bench.hpp"
#include "playback.hpp"

namespace sconce::bench {

/// Frames that stay on the GPU and play in a loop: the built-in interior, with a moving camera and flying furniture,
/// or one of `Options::sequences`.
class Footage {
public:
    Footage(Context& context, const Options& options) : context_{context}, options_{options} {}

    /// Valid until the next call. Empty if there are sequences, and none has these sizes.
    const std::vector<cli::FrameTextures>& frames(Size input, Size output);

private:
    void film_interior(size_t count);
    void read_sequence(size_t count);

    Context& context_;
    const Options& options_;
    Size input_, output_;
    std::vector<cli::FrameTextures> frames_;
};

}  // namespace sconce::bench

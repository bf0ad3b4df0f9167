// The pass at output size, and the history that it keeps.
#pragma once

#include <sconce/temporal_upscaler.hpp>

#include "frame/guides/reprojection.hpp"

namespace sconce {

/// All checked already.
struct ResolveInputs {
    const TemporalInputs& host;
    const frame::Reprojection& reprojection;
    TextureRef exposure;
    const TemporalSettings& settings;
};

class Resolver {
public:
    Resolver(Context& context, const TemporalUpscalerOptions& options);

    /// An r32float `output` receives alpha alone.
    void encode(WGPUCommandEncoder encoder, const ResolveInputs& inputs, const TextureRef& output);
    void reset_history() { previous_pre_exposure_ = 0; }

    /// The last picture, with confidence for alpha.
    [[nodiscard]] TextureRef history() const { return previous_.color; }
    [[nodiscard]] size_t memory_bytes() const;

private:
    struct History {
        History(const Context& context, const TemporalUpscalerOptions& options);
        gpu::Texture color;
        gpu::Texture memory;
        gpu::Texture alpha;
    };

    gpu::Kernel resolve_;
    History previous_;
    History next_;
    float previous_pre_exposure_ = 0;  // 0 without history
};

}  // namespace sconce

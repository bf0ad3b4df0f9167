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

    void encode(WGPUCommandEncoder encoder, const ResolveInputs& inputs, const TextureRef& output);
    void reset_history() { has_history_ = false; }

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
    gpu::Buffer exposures_;
    uint32_t parity_ = 0;
    bool has_history_ = false;
};

}  // namespace sconce

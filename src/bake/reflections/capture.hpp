// Path traces one probe's picture after another: a few paths for each texel, more along bright outlines, and a
// denoiser.
#pragma once

#include "gpu/kernel.hpp"
#include "trace/slicer.hpp"
#include "trace/traced_scene.hpp"

namespace sconce::baking {

class ReflectionCapture {
public:
    ReflectionCapture(Context& context, const trace::TracedScene& traced);

    /// `paths` for each texel, at least 2.
    void start(const ReflectionProbe& probe, uint32_t paths);
    /// Works for a few hundredths of a second, and returns the picture once it is done.
    std::optional<Image> advance();
    /// Of the current picture, from 0 to 1.
    [[nodiscard]] float progress() const;

private:
    /// Texels that all get the same number of further paths.
    struct Round {
        bool is_listed = false;
        uint32_t texels = 0;
        uint32_t paths = 0;
        uint32_t done = 0;
    };

    void expose();
    Round find_edges();
    Image develop();

    Context& context_;
    const trace::TracedScene& traced_;
    trace::Slicer slicer_;
    gpu::Kernel expose_, find_edges_, separate_, smooth_, join_;
    gpu::Buffer sums_, edges_, picture_;
    std::array<gpu::Buffer, 2> shades_;
    glm::vec3 eye_{0};
    glm::mat3 axes_{1};
    Round round_;
};

}  // namespace sconce::baking

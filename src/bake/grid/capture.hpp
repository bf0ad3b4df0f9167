// Path traces the light at many points together.
#pragma once

#include <sconce/probe_grid.hpp>

#include "gpu/kernel.hpp"
#include "trace/slicer.hpp"
#include "trace/traced_scene.hpp"

namespace sconce::baking {

/// What the paths so far say of some of a probe's light.
struct Estimate {
    Harmonics light{};
    float spread = 0;  ///< the standard deviation of one path's answer for the mean luminance
};

/// The two kinds of light differ in their noise, and in how quickly they change from place to place.
struct ProbeEstimate {
    Estimate direct;
    Estimate bounced;
    uint32_t paths = 0;

    [[nodiscard]] Harmonics light() const;
};

class Capture {
public:
    static constexpr uint32_t paths_a_batch = 32;

    /// `positions` are in the world. Captures with different seeds have independent noise.
    Capture(Context& context, const trace::TracedScene& traced, std::span<const glm::dvec3> positions,
            uint32_t seed = 0);

    /// Asks for at least that many paths from a probe, with those that it has.
    void order(size_t probe, uint32_t paths);
    /// Traces one slice of what was ordered, and returns whether more remains.
    bool advance();
    /// Of what was ordered.
    [[nodiscard]] float progress() const { return batches_.empty() ? 1 : float(done_) / float(batches_.size()); }
    [[nodiscard]] std::vector<ProbeEstimate> estimates() const;

private:
    /// Batch in batch.wgsl.
    struct alignas(16) Batch {
        glm::vec3 position;
        uint32_t probe;
        uint32_t first_path;
    };

    Context& context_;
    const trace::TracedScene& traced_;
    gpu::Kernel trace_;
    gpu::Kernel sum_;
    trace::Slicer slicer_;
    uint32_t first_stream_;
    gpu::Buffer found_;
    gpu::Buffer sums_;
    std::vector<Batch> next_batches_;  ///< by probe
    std::vector<uint32_t> paths_;      ///< by probe: those that are in its sums
    std::vector<Batch> batches_;
    size_t done_ = 0;
};

}  // namespace sconce::baking

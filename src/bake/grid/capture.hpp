// Path traces the light at many points together.
#pragma once

#include <sconce/probe_grid.hpp>

#include "gpu/kernel.hpp"
#include "trace/slicer.hpp"
#include "trace/traced_scene.hpp"

namespace sconce::baking {

/// What the paths so far say of one probe.
struct Estimate {
    Harmonics light{};
    float spread = 0;  ///< the standard deviation of one path's answer for the mean luminance
    uint32_t paths = 0;
};

class Capture {
public:
    static constexpr uint32_t paths_a_batch = 128;

    /// `positions` are in the world. Captures with different seeds have independent noise.
    Capture(Context& context, const trace::TracedScene& traced, std::span<const glm::dvec3> positions,
            uint32_t seed = 0);

    /// Asks for at least that many paths from a probe, with those that it has.
    void order(size_t probe, uint32_t paths);
    /// Traces one slice of what was ordered, and returns whether more remains.
    bool advance();
    /// Of what was ordered.
    [[nodiscard]] float progress() const { return batches_.empty() ? 1 : float(done_) / float(batches_.size()); }
    [[nodiscard]] std::vector<Estimate> estimates() const;

private:
    /// Batch in capture.wgsl.
    struct alignas(16) Batch {
        glm::vec3 position;
        uint32_t stream;
        uint32_t first_path;
    };
    using Means = std::array<glm::vec4, 9>;
    struct Sums {
        Means means{};
        uint32_t batches = 0;
    };

    Context& context_;
    const trace::TracedScene& traced_;
    gpu::Kernel kernel_;
    trace::Slicer slicer_;
    uint32_t first_stream_;
    std::vector<Batch> next_batches_;  ///< by probe
    std::vector<Sums> sums_;
    std::vector<Batch> batches_;
    size_t done_ = 0;
};

}  // namespace sconce::baking

// Turns the solver's sums into pages: denoised, filled, and stitched.
#pragma once

#include "bake/lightmap/chunk.hpp"
#include "bake/lightmap/texels.hpp"
#include "trace/traced_scene.hpp"

namespace sconce::baking {

struct FinishOptions {
    bool denoise = true;
    bool directional = false;
    uint32_t padding = 2;  ///< the atlas's
};

/// Both lists go by layer.
struct LightmapImages {
    /// In lux. Alpha is 1 where a triangle touches, 0.5 in the first ring around a chart, 0.25 in the rest of its
    /// padding, and 0 elsewhere.
    std::vector<Image> irradiance;
    std::vector<ByteImage> directions;  ///< direction * 0.5 + 0.5; empty unless `directional`
};

/// Works in short slices. It only reads the sums, so they may be partial, for a preview.
class Finisher {
public:
    /// `chunks` hold `atlas.texels` in order. All that is passed by reference must outlive the job.
    Finisher(Context& context, const trace::TracedScene& scene, const AtlasTexels& atlas,
             std::span<const TexelChunk> chunks, const FinishOptions& options, ParallelFor threads);
    ~Finisher();

    /// Works for a few hundredths of a second, and returns whether work remains.
    bool advance();
    /// Rises from 0 to 1.
    [[nodiscard]] float progress() const;
    /// Does whatever work remains, and hands over the result.
    [[nodiscard]] LightmapImages finish() &&;

private:
    class Job;
    std::unique_ptr<Job> job_;
};

}  // namespace sconce::baking

// Gathers light at every texel, in passes that each double the number of samples.
#pragma once

#include <sconce/bake.hpp>

#include "bake/lightmap/chunk.hpp"
#include "bake/lightmap/texels.hpp"
#include "gpu/kernel.hpp"
#include "trace/slicer.hpp"
#include "trace/traced_scene.hpp"

namespace sconce::baking {

/// The first pass finds no light cached, so its paths run to their ends. Every later pass thus gathers from an estimate
/// that already has all bounces, and none is lost however few passes there are.
class Solver {
public:
    /// Gives `scene` its light cache. Without `samples`, each group of texels gets more the noisier it is.
    Solver(Context& context, trace::TracedScene& scene, const AtlasTexels& atlas, const LightmapSolver& solver,
           std::optional<uint32_t> samples);
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    /// Works for a few hundredths of a second, and returns whether work remains. The slices do not affect the result.
    bool advance();
    [[nodiscard]] float progress() const { return progress_; }
    [[nodiscard]] std::span<const TexelChunk> chunks() const { return chunks_; }
    [[nodiscard]] uint64_t paths() const { return paths_; }

private:
    /// Group in groups.wgsl.
    struct Group {
        uint32_t index;
        float noise = 0;
    };
    /// The groups of one chunk that need more samples.
    struct Worklist {
        std::vector<Group> groups;
        gpu::Buffer buffer;
    };

    uint64_t record(WGPUCommandEncoder encoder, uint64_t most_paths);
    void dispatch(WGPUCommandEncoder encoder, gpu::Kernel& kernel, size_t chunk, uint32_t first_group, uint32_t count);
    void end_pass();
    [[nodiscard]] uint32_t samples_for(const Group& group) const;
    [[nodiscard]] uint32_t samples_in_step() const;

    Context* context_;
    const trace::TracedScene* scene_;
    std::optional<uint32_t> fixed_samples_;
    std::string shader_name_;
    std::string shader_text_;
    gpu::Shader shader_;
    gpu::Kernel settle_, solve_, review_;
    gpu::TextureView cache_;
    std::vector<TexelChunk> chunks_;
    std::vector<Worklist> worklists_;
    trace::Slicer slicer_;

    uint32_t pass_start_ = 0;
    uint32_t pass_end_ = 0;  ///< the samples that a texel will have; 0 while texels are being settled
    uint32_t sample_ = 0;
    size_t chunk_ = 0;
    uint32_t group_ = 0;

    uint64_t paths_ = 0;
    uint64_t expected_paths_ = 0;
    float progress_ = 0;
    bool is_done_ = false;
};

}  // namespace sconce::baking

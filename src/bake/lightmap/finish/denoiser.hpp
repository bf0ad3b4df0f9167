// The part of finishing that runs on the GPU: finds the walls between texels, and filters light between the others.
#pragma once

#include "bake/lightmap/finish/graph.hpp"
#include "bake/lightmap/finisher.hpp"
#include "gpu/kernel.hpp"
#include "trace/slicer.hpp"

namespace sconce::baking {

class Denoiser {
public:
    Denoiser(Context& context, const trace::TracedScene& scene, std::span<const TexelChunk> chunks,
             const FinishOptions& options)
        : context_(context), scene_(scene), chunks_(chunks), options_(options) {}

    /// Gives `result` an entry for each texel, in the traced scene's unit of light.
    Task run(const TexelGraph& graph, std::vector<Resolved>& result);
    [[nodiscard]] float progress() const;

private:
    /// A list with an entry for each texel. See sheet.wgsl.
    struct Sheet {
        gpu::Texture texture;
        gpu::TextureView view;
    };
    /// A shader reads the sheet `name` and writes `new_name`.
    struct SheetPair {
        Sheet current;
        Sheet next;

        void flip() { std::swap(current, next); }
    };

    [[nodiscard]] Sheet create_sheet(WGPUTextureFormat format) const;
    void allocate();
    Task upload(std::span<const Links> links);
    /// Runs a shader over all texels.
    Task pass(const char* label, const gpu::Shader& shader, trace::Slicer& slicer, float tolerance = 1);
    Task smooth(float tolerance);
    Task filter();

    Context& context_;
    const trace::TracedScene& scene_;
    std::span<const TexelChunk> chunks_;
    FinishOptions options_;
    size_t count_ = 0;
    size_t texels_passed_ = 0;
    trace::Slicer slicer_;

    Sheet places_;
    SheetPair links_;
    SheetPair direct_;
    SheetPair gathered_;
    SheetPair flow_;                     ///< the direction times luma, and luma
    std::vector<gpu::Buffer> resolved_;  ///< by chunk
};

}  // namespace sconce::baking

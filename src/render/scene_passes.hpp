// The raster passes of a frame, from the scene to its jittered colour, depth and motion.
#pragma once

#include "render/cascade.hpp"
#include "render/frame_record.hpp"
#include "render/light_clusters.hpp"
#include "render/shadow_atlas.hpp"
#include "render/surroundings.hpp"
#include "render/transparents.hpp"

namespace sconce::render {

struct PassInputs {
    const View& view;
    glm::mat4 previous_view_projection;
    Size input;
    Jitter jitter;
    float mip_bias;
    float pre_exposure;
    RenderFeatures features;
    TermWeights weights;
    std::string_view shown_source;  ///< empty: all
};

class ScenePasses {
public:
    /// `options.max_input` is not empty. `scene`, `sources` and `surroundings` must outlive this.
    ScenePasses(Context& context, const gpu_scene::GpuScene& scene, const SceneSources& sources,
                const Surroundings& surroundings, const SceneScale& scale, const RendererOptions& options,
                std::vector<std::string>& notices);

    /// Culls, and uploads what the passes read. They follow in this order.
    void prepare(const PassInputs& inputs);
    void encode_prepass(WGPUCommandEncoder encoder);
    void encode_shadows(WGPUCommandEncoder encoder);
    void encode_forward(WGPUCommandEncoder encoder);
    void encode_transparents(WGPUCommandEncoder encoder);

    [[nodiscard]] CascadeShaders& cascade() { return cascade_; }
    [[nodiscard]] const RenderTargets& targets() const { return targets_; }
    /// If not, the reactive mask is all 0.
    [[nodiscard]] bool has_transparents() const { return !blended_draws_.empty(); }

private:
    std::span<gpu_scene::LightRecord> gather_lights();
    /// Baked lights need maps only if some surface gets them from no source.
    [[nodiscard]] size_t count_shadowed_lights() const;
    void bind_frame();
    void bind_lights(const gpu::RasterKernel& forward);
    void upload_frame(const PassInputs& inputs);
    void draw_lit(const gpu::RasterPass& pass, std::span<const Draw> draws, bool is_blended);
    void draw_background(const gpu::RasterPass& pass, gpu::RasterKernel& kernel);

    Context* context_;
    const gpu_scene::GpuScene* scene_;
    const Surroundings* surroundings_;

    Target color_, depth_, normal_, material_, motion_, reactive_;
    RenderTargets targets_;
    gpu::RasterKernel prepass_, prepass_with_holes_, background_motion_, background_;
    CascadeShaders cascade_;
    std::optional<Transparents> transparents_;  ///< only if the scene has any

    std::vector<gpu_scene::LightRecord> lights_;  ///< the baked ones last
    size_t unbaked_light_count_ = 0;
    LightClusters clusters_;
    ShadowAtlas shadows_;
    MeshDrawer drawer_;
    std::vector<Draw> solid_draws_, blended_draws_;
    bool use_shadows_ = true;
    bool is_reactive_clear_ = true;

    gpu::Buffer frame_buffer_, light_buffer_, slab_buffer_;
    gpu::BindGroup frame_group_, light_group_, background_group_;
};

}  // namespace sconce::render

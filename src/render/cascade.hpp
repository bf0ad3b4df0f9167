// The sources that light a frame, and the forward shaders that follow from them.
#pragma once

#include <sconce/render.hpp>

#include "render/compose.hpp"
#include "render/draws.hpp"
#include "render/sources/scene_sources.hpp"

namespace sconce::render {

/// Throws an Error for a name that is badly formed, unknown, unused or given twice.
void check(const Cascade& cascade);

/// Lightmapped surfaces have a shader of their own, without the diffuse sources that the lightmap hides. That is what
/// leaves room for everything within 16 textures.
class CascadeShaders {
public:
    /// How one kind of surface is drawn. The state's arrays and the texture must outlive this.
    struct Pass {
        gpu::RasterState state;
        WGPUTexture solid_depth = nullptr;  ///< only for blended surfaces
    };

    /// `scene_sources` must outlive this.
    CascadeShaders(Context& context, Cascade cascade, const SceneSources& scene_sources, Pass solid, Pass blended);

    /// Leaves out the sources that `features` switch off. Tells whether that changed anything.
    bool enable(const RenderFeatures& features);
    /// Replaces a resource of one of the host's sources.
    void bind(const SourceBinding& binding);

    [[nodiscard]] std::span<const IndirectSource> added_sources() const { return cascade_.sources; }

    /// Compiled on first use. `lightmap` is a batch's.
    MeshShader shader(Index lightmap, bool is_blended);
    /// Whether a source that holds baked lights may answer for such a batch.
    [[nodiscard]] bool has_baked_light(Index lightmap) const;
    /// Frame::shown_sources for the source of this name, or for all if it is empty.
    [[nodiscard]] uint32_t bits_of(std::string_view name) const;

private:
    [[nodiscard]] const IndirectSource* find(std::string_view name, Index lightmap) const;
    [[nodiscard]] std::vector<Step> steps(const std::vector<std::string>& names, Index lightmap) const;

    Context* context_;
    Cascade cascade_;
    const LightmapSources* lightmaps_;
    std::vector<IndirectSource> shared_;
    Pass solid_, blended_;
    RenderFeatures features_;

    std::map<std::pair<bool, bool>, gpu::RasterKernel> kernels_;  ///< by having a lightmap, and being blended
    std::map<std::pair<Index, bool>, gpu::BindGroup> groups_;     ///< by lightmap, and being blended
};

}  // namespace sconce::render

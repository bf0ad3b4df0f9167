// Culls a scene into instanced draws, and records them.
#pragma once

#include "gpu/raster.hpp"
#include "gpu_scene/gpu_scene.hpp"
#include "render/view.hpp"

namespace sconce::render {

/// The vertex buffers behind Vertex in material_bindings.wgsl.
extern const std::array<WGPUVertexBufferLayout, 3> mesh_streams;

struct Draw {
    Index batch;
    WGPUCullMode cull;
    uint32_t first_instance;
    uint32_t instance_count;
    float distance;  ///< from the eye, for sorting
};

/// What one batch is drawn with.
struct MeshShader {
    gpu::RasterKernel& kernel;
    WGPUBindGroup sources = nullptr;  ///< group 3, if it has one
};
using ChooseShader = std::function<MeshShader(const gpu_scene::Batch&)>;

/// A frame is `clear`, any number of `add_...`, `upload`, and then `record` for each list of draws.
class MeshDrawer {
public:
    /// `kernel` is any that declares the material's bind group.
    MeshDrawer(Context& context, const gpu_scene::GpuScene& scene, const gpu::RasterKernel& kernel);

    void clear() { instances_.clear(); }
    /// Near to far, so that early depth tests reject the most.
    void add_solid(std::vector<Draw>& draws, const View& view, const Frustum& frustum);
    /// Far to near.
    void add_blended(std::vector<Draw>& draws, const View& view, const Frustum& frustum);
    /// From both sides, so that a one-sided wall stops light too; but a glowing bulb lets out the light inside it.
    void add_casters(std::vector<Draw>& draws, std::span<const uint32_t> placements, uint32_t shadow_view,
                     const gpu_scene::LightRecord& light);
    void upload();

    /// Bind groups 0 and 2 are the caller's to set.
    void record(const gpu::RasterPass& pass, std::span<const Draw> draws, const ChooseShader& choose) const;
    /// With one kernel for solid materials, and one for those that may have holes.
    void record(const gpu::RasterPass& pass, std::span<const Draw> draws, gpu::RasterKernel& whole,
                gpu::RasterKernel& with_holes) const;

private:
    struct Instance {
        uint32_t placement;
        uint32_t shadow_view;
    };
    struct Blended {
        Index batch;
        uint32_t placement;
        float depth;
    };

    [[nodiscard]] const gpu_scene::GpuMaterial& material_of(Index batch) const;
    [[nodiscard]] bool is_mirrored(uint32_t placement) const;
    /// Adds an instance, to the last draw if that is of the same kind.
    void add(std::vector<Draw>& draws, Index batch, WGPUCullMode cull, Instance instance, float distance);

    Context* context_;
    const gpu_scene::GpuScene* scene_;
    std::vector<gpu::BindGroup> materials_;
    std::vector<Instance> instances_;
    std::vector<Blended> unsorted_;
    gpu::Buffer instance_buffer_;
};

}  // namespace sconce::render

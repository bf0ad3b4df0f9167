// Every light's shadow maps in one texture. A map is redrawn when it is aimed anew, and otherwise only where a
// caster has moved.
#pragma once

#include "render/box_tree.hpp"
#include "render/draws.hpp"
#include "render/shadow_views.hpp"

namespace sconce::render {

class ShadowAtlas {
public:
    /// `width` is as for ShadowLayout.
    ShadowAtlas(Context& context, const gpu_scene::GpuScene& scene, std::span<const gpu_scene::LightRecord> lights,
                const SceneScale& scale, Size output, uint32_t width, std::vector<std::string>& notices);

    /// Starts anew, with maps for these lights, and another texture and buffer.
    void lay_out(std::span<const gpu_scene::LightRecord> lights);
    [[nodiscard]] size_t light_count() const { return layout_.by_light.size(); }

    /// Marks the parts of the maps where the scene's last pose moved a caster. Call it in every frame.
    void follow_movers();
    /// Aims the maps, tells the lights where theirs are, and lists the casters of those that must be redrawn.
    /// Any lights past those that were laid out have no maps.
    void plan(std::span<gpu_scene::LightRecord> lights, const View& camera, MeshDrawer& drawer);
    /// Draws what `plan` listed.
    void encode(WGPUCommandEncoder encoder, const MeshDrawer& drawer, WGPUBindGroup frame);

    [[nodiscard]] WGPUTextureView texture() const { return atlas_; }
    [[nodiscard]] WGPUSampler sampler() const { return sampler_; }
    [[nodiscard]] WGPUBuffer views() const { return view_buffer_; }

private:
    /// What a tile holds.
    struct Drawn {
        glm::mat4 projection{0};
        Frustum frustum{projection};
        std::optional<Window> stale;
    };
    struct Redraw {
        uint32_t view;
        Viewport texels;
        size_t end_draw;
    };

    void list_casters();
    /// The placements that cast into `frustum`, in order.
    std::span<const uint32_t> casters_in(const Frustum& frustum);

    Context* context_;
    const gpu_scene::GpuScene* scene_;
    BoxTree still_;   ///< by placement
    BoxTree moving_;  ///< by mover
    std::vector<uint32_t> found_;
    SceneScale scale_;
    Size output_;
    uint32_t width_;
    ShadowLayout layout_;
    std::vector<Drawn> drawn_;
    std::vector<Redraw> redraws_;
    bool redraws_all_ = false;
    std::vector<Draw> draws_;
    gpu::TextureView atlas_;
    gpu::Sampler sampler_;
    gpu::Buffer view_buffer_;
    gpu::RasterKernel clear_tile_, whole_, with_holes_;
};

}  // namespace sconce::render

// A scene as rays see it, at one moment. Shaders reach it through trace/path.wgsl and the files that it includes.
//
// Positions are in scene space, and light is in units of `light_unit` lux, so that its squares fit a float.
#pragma once

#include <sconce/scene.hpp>

#include "gpu/bindings.hpp"
#include "trace/placement.hpp"

namespace sconce::trace {

struct TraceOptions {
    Environment environment;
    std::optional<Sun> sun;
    double time_seconds = 0;
    /// At rest, without dynamic meshes and real-time lights, and with no sun to be seen in the sky.
    bool for_baking = false;
};

/// For `TracedScene::set_light_cache`, with texels as in light_cache.wgsl. It holds nothing at first.
gpu::Texture create_light_cache(const Context& context, uint32_t side, uint32_t layers);

struct SceneRecord;

class TracedScene {
public:
    TracedScene(Context& context, const Scene& scene, const TraceOptions& options, std::vector<std::string>& notices);

    /// For Dispatch::more_bindings. They take the slots from 16 up, and five storage buffers.
    [[nodiscard]] std::span<const gpu::Binding> bindings() const { return bindings_; }
    /// Of scene space, in the world.
    [[nodiscard]] glm::dvec3 origin() const { return origin_; }
    [[nodiscard]] float light_unit() const { return light_unit_; }

    /// From now on, paths that use lightmaps end on `cache`. Its layers are the pages of the
    /// scene's atlas, and those that `back_of_page` names.
    void set_light_cache(WGPUTexture cache, std::span<const std::optional<uint32_t>> back_of_page);
    /// The same with the finished lightmaps of `scene`, which is the scene that this was made from. They are free of
    /// noise, but a path that ends on one takes a shadow ray more. Surfaces without an atlas are left as they were.
    void cache_lightmaps(const Scene& scene);

private:
    void bind(const char* name, gpu::Buffer buffer);
    void bind(const char* name, const gpu::Texture& texture);
    void bind(const char* name, gpu::TextureView view);
    gpu::Binding::Resource& bound(std::string_view name);
    void bind_cache(WGPUTexture cache);
    void bind_sky(const Image& sky, const Image& seen, SceneRecord& record);
    void size_lamps(uint32_t light_count);

    Context* context_;
    glm::dvec3 origin_{0};
    float light_unit_ = 1;
    std::vector<Placement> placements_;
    std::vector<AtlasPage> lightmapped_;

    std::vector<gpu::Binding> bindings_;
    std::vector<gpu::Buffer> buffers_;
    std::vector<gpu::TextureView> views_;
    gpu::TextureView light_cache_;
    gpu::Sampler panorama_sampler_;
};

}  // namespace sconce::trace

// A scene's materials as the ray tracer reads them.
#pragma once

#include "gpu_scene/materials.hpp"
#include "trace/texture_atlas.hpp"

namespace sconce::trace {

class Materials {
public:
    explicit Materials(const Scene& scene) : scene_(&scene) {}

    /// The index that shaders know one of the scene's materials by.
    uint32_t add(Index material, std::vector<std::string>& notices);
    [[nodiscard]] const gpu_scene::MaterialTraits& operator[](uint32_t index) const { return used_[index]; }
    /// Of the light that it gives off, over its whole texture.
    [[nodiscard]] float mean_radiance(uint32_t index) const { return mean_radiances_[index]; }

    struct Uploaded {
        gpu::Buffer records;
        TextureAtlas color_atlas;
        TextureAtlas data_atlas;
    };
    [[nodiscard]] Uploaded upload(const Context& context, uint32_t longest_side, float light_unit) const;

private:
    const Scene* scene_;
    std::map<Index, uint32_t> indices_;
    std::vector<gpu_scene::MaterialTraits> used_;
    std::vector<float> mean_radiances_;
};

}  // namespace sconce::trace

// A scene's lightmaps on the GPU, as sources of the cascade.
#pragma once

#include <sconce/cascade.hpp>

#include "gpu_scene/gpu_scene.hpp"

namespace sconce::render {

class LightmapSources {
public:
    /// `lightmaps` are those of GpuScene.
    LightmapSources(Context& context, const Scene& scene, std::span<const Lightmap> lightmaps);

    /// For a batch's lightmap; null for none.
    [[nodiscard]] const IndirectSource* source(Index lightmap) const {
        return lightmap == 0 ? nullptr : &sources_[lightmap - 1];
    }
    /// The mean of the brightest, in lux.
    [[nodiscard]] float typical_irradiance() const { return typical_irradiance_; }

private:
    /// The front's image, and the back's if there is one.
    using Sides = std::vector<Index>;
    struct Layers {
        gpu::TextureView view;
        float scale = 1;  ///< turns texels into the images' values
        float mean = 0;   ///< of those values' luminance
    };

    static Layers upload_irradiance(Context& context, const Scene& scene, const Sides& sides);
    static gpu::TextureView upload_directions(const Context& context, const Scene& scene, const Sides& sides);
    void add(Context& context, const Scene& scene, const Lightmap& lightmap, const Sides& uploaded);

    std::map<Sides, Layers> irradiance_;
    std::map<Sides, gpu::TextureView> directions_;
    std::vector<gpu::Buffer> records_;
    std::vector<gpu::Sampler> samplers_;
    std::vector<IndirectSource> sources_;
    float typical_irradiance_ = 0;
};

}  // namespace sconce::render

// Which lights can reach each part of the view.
//
// The view is cut into slabs across, down and in depth, and each slab has a bit for every light that touches it. A
// cluster is where three slabs meet, and its lights are the AND of their masks. So 32,768 clusters cost 96 masks,
// and none can overflow. After Drobot's z-binning, in "Improved Culling for Tiled and Clustered Rendering".
#pragma once

#include "gpu_scene/lights.hpp"
#include "render/view.hpp"

namespace sconce::render {

/// On each axis; SLABS in direct_light.wgsl.
inline constexpr uint32_t slab_count = 32;

class LightClusters {
public:
    struct Sphere {
        glm::vec3 center;
        float radius;
    };
    static constexpr float slabs_per_octave = 4;

    explicit LightClusters(size_t light_count) : words((light_count + 31) / 32), masks(3 * slab_count * words) {}
    void assign(std::span<const gpu_scene::LightRecord> lights, const View& view);

    uint32_t words;               ///< in one mask
    std::vector<uint32_t> masks;  ///< by axis, then slab
    float first_slab_depth = 1;

private:
    std::vector<Sphere> spheres_;
};

}  // namespace sconce::render

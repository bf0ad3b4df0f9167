// The sizes that shadows and the first exposure follow, so that nothing assumes a scale.
#pragma once

#include "gpu_scene/gpu_scene.hpp"

namespace sconce::render {

struct SceneScale {
    explicit SceneScale(const gpu_scene::GpuScene& scene);

    gpu_scene::Box casters;   ///< around everything that casts a shadow
    gpu_scene::Box content;   ///< the same without ground planes and domes
    float detail_radius = 1;  ///< of a typical object
};

}  // namespace sconce::render

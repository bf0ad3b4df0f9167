#include "render/sources/scene_sources.hpp"

namespace sconce::render {

SceneSources::SceneSources(Context& context, const Scene& scene, const gpu_scene::GpuScene& gpu_scene)
    : lightmaps(context, scene, gpu_scene.lightmaps()) {}

std::vector<IndirectSource> SceneSources::shared() const {
    std::vector<IndirectSource> sources;
    return sources;
}

}  // namespace sconce::render

#include "render/sources/scene_sources.hpp"

namespace sconce::render {

SceneSources::SceneSources(Context& context, const Scene& scene, const gpu_scene::GpuScene& gpu_scene)
    : lightmaps(context, scene, gpu_scene.lightmaps()),
      probe_grids(ProbeGridSource::of(context, scene, gpu_scene.origin())) {
    if (!scene.reflection_probes.empty())
        reflection_probes.emplace(context, scene.reflection_probes, gpu_scene.origin());
}

std::vector<IndirectSource> SceneSources::shared() const {
    std::vector<IndirectSource> sources;
    if (probe_grids) sources.push_back(probe_grids->source());
    if (reflection_probes) {
        sources.push_back({.name = "reflection-probes",
                           .bindings = {{"reflection_layers", reflection_probes->layers()},
                                        {"reflection_index", reflection_probes->index()}}});
    }
    return sources;
}

}  // namespace sconce::render

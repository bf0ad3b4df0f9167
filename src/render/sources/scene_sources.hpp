// The baked light that a scene brings, as sources of the cascade.
#pragma once

#include <sconce/reflection_probe_set.hpp>

#include "render/sources/lightmap.hpp"
#include "render/sources/probe_grid.hpp"

namespace sconce::render {

struct SceneSources {
    SceneSources(Context& context, const Scene& scene, const gpu_scene::GpuScene& gpu_scene);

    /// Those that the scene has, of the ones that are the same for every surface.
    [[nodiscard]] std::vector<IndirectSource> shared() const;

    LightmapSources lightmaps;
    std::optional<ProbeGridSource> probe_grids;
    std::optional<ReflectionProbeSet> reflection_probes;
};

}  // namespace sconce::render

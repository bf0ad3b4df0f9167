// The baked light that a scene brings, as sources of the cascade.
#pragma once

#include "render/sources/lightmap.hpp"
#include "render/sources/probe_grid.hpp"

namespace sconce::render {

struct SceneSources {
    SceneSources(Context& context, const Scene& scene, const gpu_scene::GpuScene& gpu_scene);

    /// Those that the scene has, of the ones that are the same for every surface.
    [[nodiscard]] std::vector<IndirectSource> shared() const;

    LightmapSources lightmaps;
    std::optional<ProbeGridSource> probe_grids;
};

}  // namespace sconce::render

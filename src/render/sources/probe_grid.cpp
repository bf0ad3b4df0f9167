#include "render/sources/probe_grid.hpp"

#include "scene/probe_grids.hpp"

namespace sconce::render {

std::optional<ProbeGridSource> ProbeGridSource::of(const Context& context, const Scene& scene, glm::dvec3 origin) {
    check_probe_grids(scene.probe_grids);
    if (std::ranges::all_of(scene.probe_grids, [](const ProbeGrid& grid) { return grid.cells.empty(); })) return {};
    return ProbeGridSource{{context, scene.probe_grids, origin}};
}

IndirectSource ProbeGridSource::source() const {
    return {.name = "probe-grid",
            .bindings = {{"probe_grids", textures_.grids()},
                         {"probe_grid_cells", textures_.cells()},
                         {"probe_grid_light", textures_.light()}},
            .holds_baked_lights = true};
}

}  // namespace sconce::render

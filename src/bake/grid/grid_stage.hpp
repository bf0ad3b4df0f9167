// The probe grids' part in a bake.
#pragma once

#include "bake/stage.hpp"
#include "trace/traced_scene.hpp"

namespace sconce::baking {

struct GridOptions {
    std::optional<uint32_t> mean_paths;  ///< for each probe. Empty: as many as the light needs
    ParallelFor threads = parallel_for;
};

/// Bakes those of `grids` that are only placed. They all replace Scene::probe_grids. `traced` must outlive it.
std::unique_ptr<Stage> probe_grid_stage(Context& context, std::vector<ProbeGrid> grids,
                                        const trace::TracedScene& traced, GridOptions options = {});

}  // namespace sconce::baking

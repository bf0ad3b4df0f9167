// The probe grids' part in a bake.
#pragma once

#include "bake/stage.hpp"
#include "trace/traced_scene.hpp"

namespace sconce::baking {

/// Bakes those of `grids` that are only placed. They all replace Scene::probe_grids. `traced` must outlive it.
std::unique_ptr<Stage> probe_grid_stage(Context& context, std::vector<ProbeGrid> grids,
                                        const trace::TracedScene& traced, ParallelFor threads = parallel_for);

}  // namespace sconce::baking

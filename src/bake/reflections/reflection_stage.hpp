// Places and captures reflection probes. It follows the lightmaps, whose light its paths end on.
#pragma once

#include "bake/reflections/placement.hpp"
#include "bake/stage.hpp"

namespace sconce::baking {

/// Without `requested` probes it places its own. `scene` and `traced` must outlive it, and `traced` is given the
/// scene's finished lightmaps.
std::unique_ptr<Stage> reflection_stage(Context& context, const Scene& scene, std::vector<PlacedProbe> requested,
                                        trace::TracedScene& traced);

}  // namespace sconce::baking

// The lightmaps of a bake, from texels to pages.
#pragma once

#include <sconce/bake.hpp>

#include "bake/stage.hpp"
#include "trace/traced_scene.hpp"

namespace sconce::baking {

/// `scene` is unwrapped, and has its `baked` lighting. Paths through `traced` end on the light that the stage finds.
std::unique_ptr<Stage> lightmap_stage(Context& context, const Scene& scene, trace::TracedScene& traced,
                                      const BakeOptions& options, const ParallelFor& threads);

}  // namespace sconce::baking

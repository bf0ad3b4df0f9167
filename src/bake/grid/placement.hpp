// Where a scene's probe grids go.
#pragma once

#include <sconce/scene.hpp>

namespace sconce::baking {

/// Grids without data: those that nodes ask for, or else automatic ones. Throws if the nodes ask for too much.
std::vector<ProbeGrid> place_probe_grids(const Scene& scene);

}  // namespace sconce::baking

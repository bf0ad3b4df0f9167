// What a probe learns from those next to it, on its own side of the walls.
#pragma once

#include "bake/grid/capture.hpp"

namespace sconce::baking {

/// For each probe, the next one in each direction; itself where there is none.
using Neighbors = std::vector<std::array<uint32_t, 6>>;

Neighbors find_neighbors(const ProbeGrid& grid, size_t probes);

/// How many paths each probe should have, judged by the first few. `mean_paths` replaces the usual amount.
std::vector<uint32_t> share_paths(std::span<const ProbeEstimate> estimates, const Neighbors& neighbors,
                                  std::span<const float> importances, std::optional<uint32_t> mean_paths);

/// One probe's light, with less noise and without spikes.
Harmonics smoothed(std::span<const ProbeEstimate> estimates, const Neighbors& neighbors, uint32_t probe);

}  // namespace sconce::baking

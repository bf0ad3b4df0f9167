// Cuts a surface into charts and flattens them, both at once.
#pragma once

#include "unwrap/charts/patch.hpp"

namespace sconce::unwrapping {

/// Appends charts that hold each face of `islands` once. No chart covers itself, and no triangle is flipped.
Task grow_charts(const Surface& surface, std::span<const Island> islands, ChartScale scale, GrowthMarks& marks,
                 std::vector<Chart>& charts);

}  // namespace sconce::unwrapping

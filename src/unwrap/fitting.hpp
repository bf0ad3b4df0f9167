// Finds the density, page size and number of pages that the options leave open.
#pragma once

#include "unwrap/layout.hpp"

namespace sconce::unwrapping {

constexpr uint32_t most_pages = 256;

/// The densest layout found on pages of `size`. `progress` rises from 0 to 1. There must be a chart.
Task fit_to_pages(std::span<const ChartedMesh> meshes, int size, int padding, Scheduler& scheduler, float& progress,
                  Layout& layout);

/// A layout at `density`, on pages of `size`, or at most that if `tight`. There must be a chart.
Task fit_to_density(std::span<const ChartedMesh> meshes, double density, int size, int padding, bool tight,
                    Layout& layout);

}  // namespace sconce::unwrapping

// Keeps harmonics from ringing into negative light behind a strong source.
#pragma once

#include <sconce/probe_grid.hpp>

namespace sconce::baking {

/// Flattens the light just enough that every normal gets a few percent of the mean, which stays as it is. For a lone
/// source that is close to the best fit that is nowhere negative. Sloan, "Deringing Spherical Harmonics", also searches
/// for the least change.
Harmonics without_ringing(Harmonics light);

}  // namespace sconce::baking

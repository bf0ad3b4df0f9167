// Finds the place in an interior that a photographer would stand in.
#pragma once

#include "scene/viewpoint/voxels.hpp"

#include <sconce/viewpoint.hpp>

namespace sconce {

/// Nothing if the voxels hold no rooms to speak of.
std::optional<Viewpoint> view_from_inside(const Voxels& voxels);

}  // namespace sconce

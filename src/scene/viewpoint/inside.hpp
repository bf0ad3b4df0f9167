// Finds the place in an interior that a photographer would stand in.
#pragma once

#include "scene/viewpoint/voxels.hpp"

#include <sconce/viewpoint.hpp>

namespace sconce {

inline constexpr float indoor_fov = 1.0471976f;  // 60 degrees

/// Nothing if the voxels hold no rooms to speak of.
std::optional<Viewpoint> view_from_inside(const Voxels& voxels);

/// The way that the missing wall faces, if the voxels hold a stage set with three walls.
std::optional<glm::dvec3> open_side(const Voxels& voxels);

}  // namespace sconce

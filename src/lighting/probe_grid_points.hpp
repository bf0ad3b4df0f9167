// Reads probe grids as a material would, for tools and tests. Native only: it waits for the GPU.
#pragma once

#include <sconce/gpu.hpp>
#include <sconce/probe_grid.hpp>

#include <span>

namespace sconce::lighting {

struct SurfacePoint {
    glm::dvec3 position;  ///< in the world
    glm::vec3 normal;
};

/// Irradiance times coverage, and coverage. There must be a point.
std::vector<glm::vec4> sample_probe_grids(Context& context, std::span<const ProbeGrid> grids,
                                          std::span<const SurfacePoint> points);

}  // namespace sconce::lighting

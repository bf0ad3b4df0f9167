// Decides how many texels each island and instance deserves.
#pragma once

#include "unwrap/charts/surface.hpp"

namespace sconce::unwrapping {

/// A mesh as its largest instance has it, but for the translation.
struct ConnectedMesh {
    size_t model_instance = 0;
    std::vector<Surface> surfaces;
};

struct Weights {
    std::vector<std::vector<double>> instance_scales;  ///< by mesh: each instance's size against its islands', 0 to 1
    double area = 0;                                   ///< of everything, weighted
    std::vector<std::string> notices;
};

/// Throws Error if an instance is not valid. There must be one.
size_t largest_instance(const UnwrapMesh& mesh);

/// Also sets the weight of every island.
Weights weigh(std::span<const UnwrapMesh> sources, std::span<ConnectedMesh> meshes);

}  // namespace sconce::unwrapping

// Checks an atlas by exact geometry, with none of the unwrapper's code.
#pragma once

#include <sconce/unwrap.hpp>

namespace sconce::test {

struct Audit {
    /// The first of: a triangle lost, changed, flipped or off its page; two that overlap; two charts too near.
    std::string fault;
    size_t collapsed = 0;  ///< triangles with no area in the atlas
    size_t charts = 0;
    double utilization = 0;
    double stretch = 0;  ///< L2

    struct Density {
        double least = 1e30;
        double most = 0;
    };
    /// By mesh: texels per metre, over all its triangles and all directions.
    std::vector<Density> densities;
};

Audit audit(const std::vector<UnwrapMesh>& meshes, const Atlas& atlas, double padding = 2);

}  // namespace sconce::test

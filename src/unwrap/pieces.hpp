// Turns placed charts back into vertices and triangles.
#pragma once

#include "unwrap/layout.hpp"

namespace sconce::unwrapping {

/// Makes a piece for each sheet that the surface's charts lie on. `covered` is the area of its triangles, in pages.
Task assemble(const UnwrapMesh& source, const ChartedMesh& charted, const MeshLayout& layout, uint32_t surface,
              std::vector<UnwrappedPiece>& pieces, double& covered);

}  // namespace sconce::unwrapping

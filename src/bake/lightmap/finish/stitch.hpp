// Makes the two sides of each seam read the same.
#pragma once

#include "bake/lightmap/finish/seams.hpp"

namespace sconce::baking {

/// Holds for bilinear filtering and for the cubic B-spline. The pages have their gutters, and no negative values.
Task stitch(std::span<Image> pages, std::span<const SeamPoint> points);

}  // namespace sconce::baking

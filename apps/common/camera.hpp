#pragma once

#include <sconce/gpu.hpp>
#include <sconce/viewpoint.hpp>

namespace sconce::cli {

/// The matrices for drawing a picture of `size` from `viewpoint`.
inline Camera camera_of(const Viewpoint& viewpoint, Size size) {
    const glm::dmat4 view = viewpoint.view(), projection = viewpoint.projection(size);
    return {&view[0][0], &projection[0][0]};
}

}  // namespace sconce::cli

// Tells a scene's subject from the ground planes and sky domes around it.
#pragma once

#include <sconce/scene.hpp>

#include <glm/geometric.hpp>

#include <span>

namespace sconce {

/// One primitive in the world. A deformed or instanced mesh is one part without a primitive.
struct Part {
    Bounds bounds;
    const Primitive* primitive = nullptr;
    size_t node = 0;

    [[nodiscard]] double span() const { return glm::length(bounds.extent()); }
};

/// The largest come first.
std::vector<Part> parts_of(const Scene& scene, const Pose& pose);

/// `parts` without as many of the largest as are all backdrops to the rest.
std::span<const Part> without_backdrops(std::span<const Part> parts);

}  // namespace sconce

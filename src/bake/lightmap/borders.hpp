// The edges at which a surface's charts end.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace sconce::baking {

class AtlasSurface;

struct BorderEdge {
    std::array<glm::vec3, 2> positions;
    std::array<glm::vec3, 2> normals;
    std::array<glm::vec2, 2> texels;
    glm::vec3 inward;  ///< across the edge, into its triangle
    uint16_t page;
    bool double_sided;
};

std::vector<BorderEdge> borders_of(const AtlasSurface& surface);

}  // namespace sconce::baking

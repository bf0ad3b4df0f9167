// A coarse copy of a scene's surfaces: enough to tell where one can stand and what is seen from there.
#pragma once

#include <sconce/scene.hpp>

#include <array>

namespace sconce {

/// Points and distances are in cells, from the grid's lowest corner.
class Voxels {
public:
    struct Cell {
        uint8_t facings = 0;  ///< a bit for each of +x, -x, +y, -y, +z, -z that a surface here faces
        bool two_sided = false;
        uint16_t triangles = 0;  ///< how many have their first corner here: a measure of detail

        [[nodiscard]] bool solid() const { return facings != 0; }
        /// Whether a ray in that direction meets the front of a surface.
        [[nodiscard]] bool faces(glm::vec3 ray) const;
    };

    struct Hit {
        float distance;
        Cell cell;
    };

    /// Covers `bounds`, which has some extent, with about a million cubes.
    explicit Voxels(const Bounds& bounds);

    /// Adds every `stride`th triangle.
    void add(const Primitive& primitive, const glm::dmat4& world, bool two_sided, size_t stride);

    [[nodiscard]] glm::ivec3 size() const { return size_; }
    [[nodiscard]] const Cell& at(glm::ivec3 cell) const { return cells_[index(cell)]; }
    /// `direction` has unit length.
    [[nodiscard]] std::optional<Hit> trace(glm::vec3 from, glm::vec3 direction) const;
    [[nodiscard]] glm::dvec3 to_world(glm::vec3 point) const { return origin_ + cell_size_ * glm::dvec3{point}; }

private:
    [[nodiscard]] size_t index(glm::ivec3 cell) const { return (size_t(cell.z) * size_.y + cell.y) * size_.x + cell.x; }
    [[nodiscard]] bool contains(glm::vec3 point) const;
    void add_triangle(std::array<glm::vec3, 3> corners, bool two_sided);

    double cell_size_;
    glm::dvec3 origin_;
    glm::ivec3 size_;
    std::vector<Cell> cells_;
};

}  // namespace sconce

// Meshes to unwrap.
#pragma once

#include <sconce/unwrap.hpp>

#include <functional>

namespace sconce::test {

struct Shape {
    std::vector<glm::vec3> positions;
    std::vector<uint32_t> indices;

    void add_triangle(glm::vec3 a, glm::vec3 b, glm::vec3 c);
    void add_quad(glm::vec3 corner, glm::vec3 u, glm::vec3 v);
    void add(const Shape& other, const glm::dmat4& transform = glm::dmat4{1});
    [[nodiscard]] UnwrapMesh mesh(std::vector<UnwrapInstance> instances = {{}}) const;
};

glm::dmat4 scaled(glm::dvec3 scale, glm::dvec3 translation = {0, 0, 0});

/// From 0 to 1, with vertices of their own for each face.
Shape cube();
/// Of radius 1, unwelded, with 20 * 4^subdivisions triangles.
Shape icosphere(int subdivisions);
/// `surface` over (0, 0) to (1, 1).
Shape grid(uint32_t columns, uint32_t rows, const std::function<glm::vec3(float, float)>& surface);
Shape torus(uint32_t segments);
/// Loose triangles of about `size`, turned at random, in a cube of 4 m.
Shape leaves(size_t count, float size, uint32_t seed = 1);

}  // namespace sconce::test

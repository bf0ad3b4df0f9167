#include "shapes.hpp"

#include <glm/geometric.hpp>

#include <numbers>
#include <random>

namespace sconce::test {
namespace {

void subdivide(glm::vec3 a, glm::vec3 b, glm::vec3 c, int depth, Shape& shape) {
    if (depth == 0) return shape.add_triangle(a, b, c);
    const glm::vec3 ab = glm::normalize(a + b);
    const glm::vec3 bc = glm::normalize(b + c);
    const glm::vec3 ca = glm::normalize(c + a);
    subdivide(a, ab, ca, depth - 1, shape);
    subdivide(b, bc, ab, depth - 1, shape);
    subdivide(c, ca, bc, depth - 1, shape);
    subdivide(ab, bc, ca, depth - 1, shape);
}

}  // namespace

void Shape::add_triangle(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    for (const glm::vec3 corner : {a, b, c}) {
        indices.push_back(positions.size());
        positions.push_back(corner);
    }
}

void Shape::add_quad(glm::vec3 corner, glm::vec3 u, glm::vec3 v) {
    add({{corner, corner + u, corner + u + v, corner + v}, {0, 1, 2, 0, 2, 3}});
}

void Shape::add(const Shape& other, const glm::dmat4& transform) {
    for (const uint32_t index : other.indices) indices.push_back(positions.size() + index);
    for (const glm::vec3 position : other.positions) positions.emplace_back(transform * glm::dvec4{position, 1});
}

UnwrapMesh Shape::mesh(std::vector<UnwrapInstance> instances) const {
    return {{{positions, indices}}, std::move(instances)};
}

glm::dmat4 scaled(glm::dvec3 scale, glm::dvec3 translation) {
    return Transform{.translation = translation, .scale = scale}.matrix();
}

Shape cube() {
    Shape shape;
    const glm::mat3 axes{1};
    for (int k = 0; k < 3; ++k) {
        shape.add_quad(axes[k], axes[(k + 1) % 3], axes[(k + 2) % 3]);
        shape.add_quad({0, 0, 0}, axes[(k + 2) % 3], axes[(k + 1) % 3]);
    }
    return shape;
}

Shape icosphere(int subdivisions) {
    const auto ring = [](int i) {  // ten corners that zigzag round the equator
        const float angle = std::numbers::pi_v<float> / 5 * static_cast<float>(i % 10);
        return glm::normalize(glm::vec3{std::cos(angle), std::sin(angle), i % 2 == 0 ? 0.5f : -0.5f});
    };
    Shape shape;
    for (int i = 0; i < 10; i += 2) {
        subdivide({0, 0, 1}, ring(i), ring(i + 2), subdivisions, shape);
        subdivide(ring(i), ring(i + 1), ring(i + 2), subdivisions, shape);
        subdivide(ring(i + 1), ring(i + 3), ring(i + 2), subdivisions, shape);
        subdivide({0, 0, -1}, ring(i + 3), ring(i + 1), subdivisions, shape);
    }
    return shape;
}

Shape grid(uint32_t columns, uint32_t rows, const std::function<glm::vec3(float, float)>& surface) {
    Shape shape;
    for (uint32_t y = 0; y <= rows; ++y) {
        for (uint32_t x = 0; x <= columns; ++x) {
            shape.positions.push_back(surface(static_cast<float>(x) / columns, static_cast<float>(y) / rows));
            if (x == columns || y == rows) continue;
            const uint32_t i = y * (columns + 1) + x;
            shape.indices.insert(shape.indices.end(), {i, i + 1, i + columns + 2, i, i + columns + 2, i + columns + 1});
        }
    }
    return shape;
}

Shape torus(uint32_t segments) {
    return grid(segments, segments / 2, [](float u, float v) {
        const float around = 2 * std::numbers::pi_v<float> * std::fmod(u, 1.0f);
        const float through = 2 * std::numbers::pi_v<float> * std::fmod(v, 1.0f);
        const float radius = 1 + 0.4f * std::cos(through);
        return glm::vec3{radius * std::cos(around), radius * std::sin(around), 0.4f * std::sin(through)};
    });
}

Shape leaves(size_t count, float size, uint32_t seed) {
    std::mt19937 random{seed};
    std::uniform_real_distribution<float> unit;
    const auto point = [&] { return glm::vec3{unit(random), unit(random), unit(random)}; };
    Shape shape;
    for (size_t i = 0; i < count; ++i) {
        const glm::vec3 stem = 4.0f * point();
        const glm::vec3 tip = stem + size * (2.0f * point() - 1.0f);
        shape.add_triangle(stem, tip, stem + size * (2.0f * point() - 1.0f));
    }
    return shape;
}

}  // namespace sconce::test

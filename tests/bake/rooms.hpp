// Scenes that are hard to denoise, stitch and fill.
#pragma once

#include <algorithm>

#include "render/stage.hpp"

namespace sconce::test {

/// A closed solid.
inline Node& add_block(Stage& stage, glm::dvec3 from, glm::dvec3 to,
                       const Material& material = matte(glm::vec3{0.7f})) {
    Primitive block = room();
    std::ranges::reverse(block.indices);
    for (glm::vec3& normal : block.normals) normal = -normal;
    return stage.add(block, material, {.translation = (from + to) / 2.0, .scale = (to - from) / 2.0});
}

/// An open tube of radius 1 from y = 0 to 1, with smooth normals.
inline Primitive tube(uint32_t sides) {
    Primitive result;
    for (uint32_t i = 0; i < sides; ++i) {
        const float angle = 2 * pi * float(i) / float(sides);
        const glm::vec3 outward{std::sin(angle), 0, std::cos(angle)};
        result.positions.insert(result.positions.end(), {outward, outward + glm::vec3{0, 1, 0}});
        result.normals.insert(result.normals.end(), 2, outward);
        const uint32_t here = 2 * i, next = 2 * ((i + 1) % sides);
        result.indices.insert(result.indices.end(), {here, next, next + 1, here, next + 1, here + 1});
    }
    return result;
}

/// 6 by 3 by 4 metres, with a window for the sun, a table, a column, a red cupboard and some downlights.
inline Stage sunlit_room() {
    Stage stage;
    const Material white = matte(glm::vec3{0.75f});
    const auto wall = [&](glm::dvec3 center, glm::dvec3 normal, glm::dvec2 half_size) {
        stage.add(quad(), white, {center, facing(normal), {half_size, 1}});
    };
    wall({0, 0, 0}, {0, 1, 0}, {3, 2});
    wall({0, 3, 0}, {0, -1, 0}, {3, 2});
    wall({3, 1.5, 0}, {-1, 0, 0}, {2, 1.5});
    for (const double side : {-1, 1}) {
        wall({0, 1.5, 2 * side}, {0, 0, -side}, {3, 1.5});
        wall({-3, 1.5, 1.3 * side}, {1, 0, 0}, {0.7, 1.5});
        wall({-3, 1.5 + side, 0}, {1, 0, 0}, {0.6, 0.5});
        add_block(stage, {0.5 + 0.6 * side, 0, 0.3}, {0.56 + 0.6 * side, 0.7, 1.1});
    }
    add_block(stage, {-0.3, 0.7, 0.2}, {1.3, 0.75, 1.2});
    add_block(stage, {1, 0, -2}, {2.2, 1.8, -1.5}, matte({0.7f, 0.1f, 0.1f}));
    stage.add(tube(16), white, {.translation = {-0.8, 0, -0.7}, .scale = {0.25, 3, 0.25}});
    for (const double x : {0.0, 1.2, 2.4}) {
        for (const double z : {-1.1, 1.6}) {
            stage.add(Light{.type = LightType::spot, .color = {1, 0.8f, 0.6f}, .intensity = 6},
                      {.translation = {x, 2.9, z}, .rotation = facing({0, 1, 0})});
        }
    }
    stage.baked = {.environment_color = {{1, 1.2f, 1.6f}}, .sun = Sun{{-1, 0.7f, 0.25f}, 50}};
    return stage;
}

}  // namespace sconce::test

#include "bake/grid/ringing.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace sconce::baking {
namespace {

/// One colour without its constant: dot(n, linear + quadratic * n) for a unit normal n.
struct Variation {
    glm::vec3 linear;
    glm::mat3 quadratic;

    [[nodiscard]] float at(glm::vec3 n) const { return glm::dot(n, linear + quadratic * n); }
};

Variation variation_of(const Harmonics& light, int channel) {
    const auto factor = [&](int i) { return light[i][channel] / light[0][channel]; };
    const float xy = factor(4) / 2, yz = factor(5) / 2, zx = factor(6) / 2;
    return {{factor(1), factor(2), factor(3)},
            {factor(7) - factor(8), xy, zx, xy, -factor(7) - factor(8), yz, zx, yz, 2 * factor(8)}};
}

/// Such a function has at most two hollows, and one of these starts slides into the deeper.
float least_of(const Variation& variation) {
    constexpr int steps = 12;
    // With this much taken off its diagonal the function is concave, so that every step goes down.
    const glm::mat3& q = variation.quadratic;
    const float bound = std::sqrt(glm::dot(q[0], q[0]) + glm::dot(q[1], q[1]) + glm::dot(q[2], q[2])) + 1e-3f;
    if (glm::length(variation.linear) + bound < 0.9f) return 0;  // not deep enough to matter
    float least = 0;
    for (int start = 0; start < 6; ++start) {
        glm::vec3 n{0.02f, 0.03f, 0.05f};
        n[start / 2] = start % 2 == 0 ? 1 : -1;
        for (int step = 0; step < steps; ++step) n = glm::normalize(bound * n - q * n - variation.linear / 2.0f);
        least = std::min(least, variation.at(n));
    }
    return least;
}

}  // namespace

Harmonics without_ringing(Harmonics light) {
    constexpr float floor = 0.04f;  // of the mean: more than a file's 8 bits can take away
    for (int channel = 0; channel < 3; ++channel) {
        const float least = light[0][channel] > 0 ? least_of(variation_of(light, channel)) : 0;
        if (least >= floor - 1) continue;
        for (size_t i = 1; i < light.size(); ++i) light[i][channel] *= (floor - 1) / least;
    }
    return light;
}

}  // namespace sconce::baking

#include "scene/interior/architecture.hpp"
#include "scene/interior/patterns.hpp"

#include <cmath>

namespace sconce::interior {
namespace {

constexpr float rail_height = 0.95f;

Model baluster() {
    Model model;
    model.add(Finish::iron, tube({{0, 0, 0}, {0, rail_height, 0}}, 0.008f));
    return model.add(Finish::brass, lathe({{0.008f, 0.46f}, {0.019f, 0.5f}, {0.008f, 0.54f}}, 6));
}

Model newel() {
    Model model;
    model.add(Finish::iron, lathe({{0.04f, 0}, {0.04f, 0.1f}, {0.02f, 0.16f}, {0.02f, rail_height + 0.03f}}, 8));
    return model.add(Finish::brass, sphere(0.042f, 12), at({0, rail_height + 0.06f, 0}));
}

/// From the origin along +x, with a frieze of rings under the handrail.
Model railing(float length) {
    constexpr float ring_radius = 0.056f;
    const int gaps = int(length / (2 * ring_radius + 0.01f));
    const Primitive ring = tube(sampled(10, [](float t) { return around(2 * pi * t, ring_radius); }), 0.005f, 4);
    const Model bar = baluster(), post = newel();
    Model model;
    for (int i = 0; i <= gaps; ++i) {
        const float pitch = length / float(gaps), x = pitch * float(i);
        model.add(i == 0 || i == gaps ? post : bar, at({x, 0, 0}));
        if (i < gaps) model.add(Finish::brass, ring, at({x + pitch / 2, rail_height - 0.085f, 0}) * pitched(90));
    }
    for (const float y : {0.09f, rail_height - 0.15f})
        model.add(Finish::iron, tube({{0, y, 0}, {length, y, 0}}, 0.009f));
    return model.add(Finish::brass, tube({{0, rail_height, 0}, {length, rail_height, 0}}, 0.024f, 8));
}

/// A slice of a disc about +z, with its top at y = 0.
Model tread(float radius, float half_angle) {
    const auto arc = [&](float distance, float y) {
        return sampled(4, [&](float t) { return around(half_angle * (2 * t - 1), distance, y); });
    };
    Model model;
    model.add(Finish::walnut, loft({arc(0, -0.045f), arc(radius, -0.045f), arc(radius, 0), arc(0, 0)}));
    for (const float side : {-half_angle, half_angle})
        model.add(Finish::iron, box({-0.008f, -0.06f, 0}, {0.008f, -0.002f, radius}), at({}, glm::degrees(side)));
    return model;
}

Model log_fire() {
    Model model;
    for (int i = 0; i < 22; ++i) {
        const vec3 place{0.56f * (random(i, 1) - 0.5f), 0.1f + 0.03f * random(i, 2), 0.1f + 0.16f * random(i, 3)};
        model.add(Finish::embers, sphere(0.02f + 0.025f * random(i), 6), at(place));
    }
    model.add(Finish::soot, tube({{-0.3f, 0.17f, 0.24f}, {0.28f, 0.2f, 0.17f}}, 0.045f, 8));
    model.add(Finish::soot, tube({{-0.24f, 0.27f, 0.1f}, {0.3f, 0.19f, 0.09f}}, 0.05f, 8));
    for (const float x : sampled(8, [](float t) { return 0.7f * (t - 0.5f); }))
        model.add(Finish::iron, tube({{x, 0.05f, 0.27f}, {x, 0.12f, 0.32f}, {x, 0.27f, 0.33f}}, 0.009f));
    return model.add_lamp({0, 0.4f, 0.24f}, 8);
}

}  // namespace

Model gallery(float width, float depth, float rail_end) {
    const float left = -width / 2;
    const Outline fascia{{-0.2f, 0},       {-0.2f, 0.02f},  {-0.16f, 0.02f}, {-0.15f, 0.008f},
                         {-0.07f, 0.008f}, {-0.04f, 0.04f}, {0, 0.05f},      {0, 0}};
    Model model;
    model.add(Finish::walnut, box({left, -0.03f, 0}, {-left, 0, depth}));
    model.add(Finish::ivory_paint, box({left, -0.2f, 0}, {-left, -0.03f, depth}));
    model.add(Finish::ivory_paint, moulding(fascia, {{left, 0}, {-left, 0}}), at({0, 0, depth}));
    const Path brace = sampled(8, [&](float t) {
        return vec3{0, 0.7f * std::sin(pi / 2 * t) - 0.91f, 0.38f + (depth - 0.45f) * (1 - std::cos(pi / 2 * t))};
    });
    for (const float x : {-2.04f, -1.0f, 1.0f, 2.04f}) model.add(Finish::iron, tube(brace, 0.016f), at({x, 0, 0}));
    return model.add(railing(rail_end - left - 0.06f), at({left + 0.06f, 0, depth - 0.05f}));
}

Model spiral_stair(float radius, float height) {
    constexpr int steps = 15;
    constexpr float turn = 24;  // degrees a step
    const auto yaw = [](float step) { return 180 - turn * (steps - step); };
    const auto on_rail = [&](float step, float lift) {
        return around(glm::radians(yaw(step)), radius - 0.03f, height * step / steps + lift);
    };
    const Model step = tread(radius, glm::radians(turn) * 0.56f), bar = baluster();

    Model model;
    model.add(Finish::iron, lathe({{0.14f, 0}, {0.14f, 0.04f}, {0.055f, 0.1f}, {0.055f, height}, {0, height}}, 12));
    model.add(newel(), at({0, height, 0}));
    for (int i = 1; i <= steps; ++i) model.add(step, at({0, height * float(i) / steps, 0}, yaw(float(i))));
    // The railing stops a step short, to leave the way to the gallery open.
    const Path foot =
        sampled(3 * (steps - 2), [&](float t) { return on_rail(glm::mix(1.0f, steps - 1.0f, t), -0.05f); });
    for (const vec3& point : foot) model.add(point == foot.front() || point == foot.back() ? newel() : bar, at(point));
    model.add(Finish::iron, tube(foot, 0.022f));
    return model.add(Finish::brass, tube(foot, 0.024f, 8), at({0, rail_height, 0}));
}

Model fireplace() {
    Model model = log_fire();
    model.add(Finish::marble, box({-1, 0, 0}, {1, 0.05f, 0.7f}, 0.012f));
    model.add(Finish::soot, box({-0.56f, 0.05f, 0}, {0.56f, 1, 0.06f}));
    model.add(Finish::soot, box({-0.56f, 0.04f, 0}, {0.56f, 0.056f, 0.36f}));
    for (const float x : {-0.69f, 0.69f}) {
        model.add(Finish::soot, box({-0.02f, 0.05f, 0}, {0.02f, 1, 0.3f}), at({0.78f * x, 0, 0}));
        model.add(Finish::marble, box({-0.14f, 0.05f, 0}, {0.14f, 1, 0.34f}, 0.008f), at({x, 0, 0}));
        for (const float y : {0.05f, 0.88f})
            model.add(Finish::marble, box({-0.16f, 0, 0}, {0.16f, 0.11f, 0.37f}, 0.012f), at({x, y, 0}));
    }
    model.add(Finish::marble, box({-0.84f, 0.98f, 0}, {0.84f, 1.2f, 0.35f}, 0.008f));
    model.add(Finish::marble, box({-0.89f, 1.19f, 0}, {0.89f, 1.24f, 0.39f}, 0.015f));
    return model.add(Finish::marble, box({-0.96f, 1.235f, 0}, {0.96f, 1.29f, 0.44f}, 0.015f));
}

Model curtains(Finish cloth, float window_width, float height) {
    const float outside = window_width / 2 + 0.3f;
    Model model;
    for (const float side : {-1.0f, 1.0f}) {
        model.add(cloth, loft(sampled(12, [&](float up) {
                      // Gathered by a tie at a third of its height.
                      const float y = glm::mix(0.02f, height, up), above_tie = up - 1.0f / 3;
                      const float width = 0.2f + (above_tie > 0 ? 0.32f * std::sqrt(1.5f * above_tie)
                                                                : 0.08f * std::sqrt(-3 * above_tie));
                      return sampled(30, [&](float t) {
                          const float fold = std::sin(2 * pi * 5 * t + 0.8f * std::sin(7 * t + 3 * up + side));
                          return vec3{side * (outside - width * t), y, 0.15f + 0.045f * fold};
                      });
                  })));
        model.add(Finish::brass, sphere(0.04f, 10), at({side * (outside + 0.06f), height, 0.15f}));
        model.add(Finish::brass, tube({{side * outside, height, 0}, {side * outside, height, 0.15f}}, 0.012f));
    }
    return model.add(Finish::brass,
                     tube({{-outside - 0.05f, height, 0.15f}, {outside + 0.05f, height, 0.15f}}, 0.018f));
}

}  // namespace sconce::interior

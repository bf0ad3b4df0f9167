#include <sconce/resolution_controller.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <deque>
#include <random>

namespace sconce {
namespace {

constexpr Size output{1920, 1080};
constexpr float target = 10;

/// A GPU whose frames cost a fixed time plus a time per pixel, and whose timings are noisy and late.
struct SimulatedGpu {
    float fixed = 2;
    float at_full_size = 24;
    float noise = 0;
    size_t delay = 0;
    std::mt19937 random{1};
    std::deque<std::pair<Size, float>> in_flight;

    [[nodiscard]] float cost(Size size) const { return fixed + at_full_size * size.area() / output.area(); }

    /// Returns how often the size changed.
    int run(ResolutionController& controller, int frames) {
        int changes = 0;
        for (int i = 0; i < frames; ++i) {
            const Size size = controller.input_size();
            in_flight.emplace_back(size, cost(size) * (1 + noise * std::normal_distribution<float>{}(random)));
            if (in_flight.size() <= delay) continue;
            controller.report(in_flight.front().first, in_flight.front().second);
            in_flight.pop_front();
            changes += controller.input_size() != size;
        }
        return changes;
    }
};

TEST(ResolutionController, SettlesAndHoldsUnderNoiseAndDelay) {
    for (uint32_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        SimulatedGpu gpu{.fixed = float(seed % 5), .at_full_size = 12 + seed * 0.4f, .noise = 0.08f, .delay = seed % 9};
        gpu.random.seed(seed);
        ResolutionController controller{{.output = output, .target_milliseconds = target}};
        gpu.run(controller, 300);
        EXPECT_LE(gpu.run(controller, 3000), 1);
        EXPECT_GT(gpu.cost(controller.input_size()), 0.8f * target);
        EXPECT_LT(gpu.cost(controller.input_size()), target);
    }
}

TEST(ResolutionController, FollowsTheLoadBothWays) {
    SimulatedGpu gpu{.fixed = 0, .at_full_size = 8, .delay = 3};
    ResolutionController controller{{.output = output, .target_milliseconds = target}};
    EXPECT_EQ(gpu.run(controller, 100), 0);
    gpu.at_full_size = 36;  // 9 ms at a quarter of the area
    gpu.run(controller, 8);
    EXPECT_EQ(controller.input_size(), (Size{960, 540}));
    gpu.at_full_size = 8;
    gpu.run(controller, 40);
    EXPECT_EQ(controller.input_size(), output);
}

TEST(ResolutionController, IgnoresHitchesAndBrokenTimings) {
    ResolutionController controller{{.output = output, .target_milliseconds = target}};
    for (int i = 0; i < 200; ++i) controller.report(output, i % 20 < 4 ? 500.0f : 9.0f);
    for (int i = 0; i < 200; ++i) controller.report(output, i % 2 == 0 ? NAN : INFINITY);
    EXPECT_EQ(controller.input_size(), output);
}

TEST(ResolutionController, StaysWithinItsRatios) {
    ResolutionController controller{{.output = output, .target_milliseconds = target, .min_ratio = 1.5f}};
    EXPECT_EQ(controller.input_size(), (Size{1280, 720}));
    SimulatedGpu{.fixed = 100}.run(controller, 100);
    EXPECT_EQ(controller.input_size(), (Size{640, 360}));
}

TEST(ResolutionController, RefusesSenselessOptions) {
    EXPECT_THROW(ResolutionController({}), Error);
    EXPECT_THROW(ResolutionController({.output = output, .target_milliseconds = 0}), Error);
    EXPECT_THROW(ResolutionController({.output = output, .min_ratio = 2, .max_ratio = 1.5f}), Error);
}

}  // namespace
}  // namespace sconce

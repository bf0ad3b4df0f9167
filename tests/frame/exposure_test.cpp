#include <sconce/exposure.hpp>

#include <cmath>

#include "support/gpu.hpp"

namespace sconce::test {
namespace {

ON_BOTH_DEVICES(Metering);

gpu::Texture lit_at(Context& gpu, float luminance) {
    return paint(gpu, {7, 5}, [&](int, int) { return Rgba{luminance, luminance, luminance, 1}; });
}

/// The luminance that is exposed to middle grey after `frames` more frames, in stops.
float adapted_stops(Context& gpu, Exposure& exposure, const ExposureInputs& inputs, int frames = 1) {
    gpu::submit(gpu, [&](WGPUCommandEncoder encoder) {
        for (int frame = 0; frame < frames; ++frame) exposure.encode(encoder, inputs);
    });
    return std::log2(0.18f / Pixels{gpu, exposure.texture()}.at(0, 0));
}

float metered_stops(Context& gpu, const ExposureInputs& inputs) {
    Exposure exposure{gpu};
    return adapted_stops(gpu, exposure, inputs);
}

TEST_P(Metering, BringsAnyLevelToMiddleGrey) {
    for (const float luminance : {1e-6f, 1.0f, 1e9f}) {
        EXPECT_NEAR(metered_stops(gpu, {lit_at(gpu, luminance)}), std::log2(luminance), 1e-3);
    }
}

TEST_P(Metering, UndoesPreExposure) { EXPECT_NEAR(metered_stops(gpu, {lit_at(gpu, 2), 1.0f / 512}), 10, 1e-3); }

TEST_P(Metering, TakesTheLogAverageOfStripesAndHalves) {
    for (const int period : {1, 2, 4, 128}) {
        const gpu::Texture color = paint(gpu, {256, 256}, [&](int x, int y) {
            const float luminance = (x / period % 2 ? 2.0f : 1.0f) * (y / period % 2 ? 2.0f : 1.0f);
            return Rgba{luminance, luminance, luminance, 1};
        });
        EXPECT_NEAR(metered_stops(gpu, {color}), 1, 0.02) << period;
    }
}

TEST_P(Metering, ClosesDownForALargeBrightPartButNotForASmallOne) {
    const auto with_bright_columns = [&](int columns) {
        return metered_stops(gpu, {paint(gpu, {64, 64}, [&](int x, int) {
                                 const float luminance = x < columns ? 256 : 1;
                                 return Rgba{luminance, luminance, luminance, 1};
                             })});
    };
    EXPECT_NEAR(with_bright_columns(2), 0.25, 0.05);
    // The mean is 2 stops, and the picture lies 1.5 above it on average.
    EXPECT_NEAR(with_bright_columns(16), 2 + 3 * (1.5 - 0.5), 0.1);
}

TEST_P(Metering, LeavesOutBadPixelsAndAllOutsideTheViewport) {
    const gpu::Texture color = paint(gpu, {256, 256}, [](int x, int y) {
        const bool is_inside = x >= 20 && x < 121 && y >= 40 && y < 97;
        const float value = is_inside ? std::array{4.0f, 0.0f, -1.0f, NAN, INFINITY}[(x + y) % 5] : 1000;
        return Rgba{value, value, value, 1};
    });
    EXPECT_NEAR(metered_stops(gpu, {{color, {20, 40, {101, 57}}}}), 2, 1e-3);
}

TEST_P(Metering, AdaptsByTimeAndNotByFrames) {
    for (const int hertz : {30, 120}) {
        Exposure exposure{gpu};
        exposure.settings() = {.seconds_to_bright = 0.5f, .seconds_to_dark = 2};
        const float step = 1.0f / static_cast<float>(hertz);
        EXPECT_NEAR(adapted_stops(gpu, exposure, {lit_at(gpu, 1), 1, step}), 0, 1e-3);
        const float brighter = adapted_stops(gpu, exposure, {lit_at(gpu, 256), 1, step}, hertz);
        EXPECT_NEAR(brighter, 8 * (1 - std::exp(-1 / 0.5)), 2e-3);
        EXPECT_NEAR(adapted_stops(gpu, exposure, {lit_at(gpu, 1), 1, step}, hertz), brighter * std::exp(-0.5), 2e-3);
    }
}

TEST_P(Metering, WaitsThroughBlackFramesToSnap) {
    Exposure exposure{gpu};
    EXPECT_NEAR(adapted_stops(gpu, exposure, {lit_at(gpu, 0)}), std::log2(0.18), 1e-3);
    EXPECT_NEAR(adapted_stops(gpu, exposure, {lit_at(gpu, 8)}), 3, 1e-3);
    exposure.reset();
    EXPECT_NEAR(adapted_stops(gpu, exposure, {lit_at(gpu, 0)}), 3, 1e-3);
    EXPECT_NEAR(adapted_stops(gpu, exposure, {lit_at(gpu, 0.25f)}), -2, 1e-3);
}

TEST(MeteringMisuse, IsRefusedByName) {
    Context& gpu = context();
    const gpu::Texture color = lit_at(gpu, 1);
    EXPECT_TRUE(refusal([&] { metered_stops(gpu, {color, 0}); }).starts_with("pre_exposure is 0"));
    EXPECT_TRUE(refusal([&] { metered_stops(gpu, {color, 1, -1}); }).starts_with("delta_seconds is -1"));
    EXPECT_EQ(refusal([&] { metered_stops(gpu, {}); }), "color is missing");
}

}  // namespace
}  // namespace sconce::test

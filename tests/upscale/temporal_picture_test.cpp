// What the temporal upscaler's picture must and must not show.
#include "support/film.hpp"

namespace sconce::test {
namespace {

ON_BOTH_DEVICES(TemporalPicture);

float redness(const Pixels& picture, Area area) {
    return worst(area, [&](int x, int y) { return picture.at(x, y, 0) - picture.at(x, y, 1); });
}

/// What rendering at the output's size without anti-aliasing leaves.
float one_sample_error(const Film& film) {
    return root_mean_square({}, [&](int x, int y) {
        return film(static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f, 0).color[0] - truth(film, x, y, 0);
    });
}

TEST_P(TemporalPicture, AStillPictureConvergesOnTheSupersampledOne) {
    const auto error_with = [&](float sign_x, float sign_y) {
        Projector projector{gpu, sliding_checker(0)};
        const auto tell = [&](auto, TemporalInputs& inputs, Jitter j) { inputs.jitter = {sign_x * j.x, sign_y * j.y}; };
        return error_of(projector.play(40, tell), projector);
    };
    const float error = error_with(1, 1);
    EXPECT_LT(error, one_sample_error(sliding_checker(0)) / 3);
    EXPECT_GT(error_with(-1, 1), 3 * error);
    EXPECT_GT(error_with(1, -1), 3 * error);
}

TEST_P(TemporalPicture, InMotionBeatsFullSizeRenderingAtEveryRatioAndOddSizes) {
    for (const Size input : {Size{95, 63}, Size{63, 42}, Size{56, 37}, Size{32, 21}, Size{90, 25}}) {
        Projector projector{gpu, sliding_checker(0.7f, -0.4f), {{95, 63}, input}};
        const Pixels picture = projector.play(24);
        EXPECT_LT(error_of(picture, projector, {16, 0, 95, 50}), one_sample_error(sliding_checker(0)))
            << to_string(input);
    }
}

TEST_P(TemporalPicture, AConstantStaysConstantUpToTheBorder) {
    for (const float level : {0.0f, 1e-3f, 0.5f, 50000.0f}) {
        const Rgba color{level, 0.6f * level, 0.3f * level, 1};
        Projector projector{gpu, [&](float, float, int) { return Surface{color, 0.1f, {0.03f, 0.37f}}; }};
        projector.upscaler.settings().sharpness = 1;
        const Pixels picture = projector.play(level == 0.5f ? 80 : 4);
        for (int c = 0; c < 3; ++c) {
            EXPECT_LE(worst({}, [&](int x, int y) { return picture.at(x, y, c) - color[c]; }), 0.005f * level);
        }
    }
}

TEST_P(TemporalPicture, SlowMotionNeitherRingsNorRunsAway) {
    Projector projector{gpu, sliding_checker(0.06f, 0.045f)};
    const Pixels picture = projector.play(240);
    EXPECT_LT(error_of(picture, projector), 0.6f * one_sample_error(sliding_checker(0)));
    EXPECT_LT(worst({}, [&](int x, int y) { return picture.at(x, y) - 0.4f; }), 0.3f + 0.1f);
}

TEST_P(TemporalPicture, AHighlightHasNoDarkOrFalselyColouredRing) {
    for (const float speed : {0.0f, 0.6f}) {
        Projector projector{gpu, [&](float x, float y, int frame) {
                                const bool is_lamp = std::hypot(x - 30 - speed * static_cast<float>(frame), y - 32) < 6;
                                return Surface{is_lamp ? Rgba{300, 200, 100, 1} : grey(0.2f), 0.1f, {speed, 0}};
                            }};
        const auto darkening = [&](const Pixels& picture) {
            return worst({}, [&](int x, int y) { return std::max(1 - picture.at(x, y) / 0.2f, 0.0f); });
        };
        EXPECT_LT(darkening(projector.play(32)), 0.2f) << speed;
        projector.upscaler.settings().sharpness = 1;
        EXPECT_LT(darkening(projector.play()), 0.6f) << speed;
    }
}

TEST_P(TemporalPicture, AThinLineIsSteadyAndGoesWhenItsSourceDoes) {
    Projector projector{gpu, [](float x, float y, int frame) {
                            return Surface{grey(frame < 64 && std::abs(x - 40 - 0.1f * y) < 0.5f ? 1 : 0)};
                        }};
    const Pixels before = projector.play(63);
    const Pixels last = projector.play();
    EXPECT_LT(error_of(last, projector, {36, 0, 50, 64}), 0.06f);
    EXPECT_LT(largest_difference(last, before), 0.1f);
    const Pixels after = projector.play(4);
    EXPECT_LT(worst({}, [&](int x, int y) { return after.at(x, y); }), 0.02f);
}

TEST_P(TemporalPicture, NothingTrailsBehindAFence) {
    const Film square = red_square([](float, float, int) { return Surface{grey(0.1f)}; }, -130, 4);
    const auto is_bar = [](float x) { return std::fmod(x + 0.3f, 8.0f) < 2; };
    Projector projector{
        gpu, [&](float x, float y, int frame) { return is_bar(x) ? Surface{grey(0.6f), 0.6f} : square(x, y, frame); }};
    const Pixels before = projector.play(48);
    const Pixels picture = projector.play();  // the square spans 62 to 86
    const auto red = [&](int x, int y) { return picture.at(x, y, 0) - picture.at(x, y, 1); };
    EXPECT_LT(root_mean_square({0, 20, 54, 44}, red), 0.01f);
    EXPECT_LT(redness(picture, {0, 0, 54, 64}), 0.1f);  // specks, where the square's corners passed
    EXPECT_LT(largest_difference(picture, before, {0, 0, 96, 14}), 0.03f);
    EXPECT_LT(error_of(picture, projector, {0, 0, 96, 14}), 0.03f);
}

TEST_P(TemporalPicture, AnUncoveredStripHoldsNothingOfWhatCoveredIt) {
    Projector projector{gpu, red_square(sliding_checker(0), -76, 8)};
    const Pixels picture = projector.play(18);  // the square starts at 60, and a frame ago at 52
    EXPECT_LT(redness(picture, {0, 0, 56, 64}), 0.02f);
    EXPECT_GT(picture.at(70, 30, 0) - picture.at(70, 30, 1), 0.98f);
}

TEST_P(TemporalPicture, WhatEntersTheScreenOwesNothingToTheBorder) {
    Projector projector{gpu, [](float x, float, int frame) {
                            const bool was_seen = x - 20 * static_cast<float>(frame - 8) >= 0;
                            return Surface{was_seen ? Rgba{1, 0, 0, 1} : grey(0.3f), 0.1f, {20, 0}};
                        }};
    EXPECT_LT(redness(projector.play(10), {0, 0, 16, 64}), 1e-3f);
}

TEST_P(TemporalPicture, AReactiveGlowDoesNotShowTheJitter) {
    for (const float mask : {0.9f, 1.0f}) {
        Projector projector{gpu, [&](float x, float y, int) {
                                const float glow = std::exp(-(std::pow(x - 48, 2.0f) + std::pow(y - 32, 2.0f)) / 200);
                                return Surface{.color = grey(0.1f + glow), .reactive = mask};
                            }};
        const Pixels before = projector.play(20);
        EXPECT_LT(largest_difference(projector.play(), before), 0.01f) << mask;
    }
}

TEST_P(TemporalPicture, FollowsALightThatIsSwitchedOn) {
    Projector projector{gpu, [](float x, float y, int frame) {
                            return Surface{grey(sliding_checker(0)(x, y, 0).color[0] * (frame < 40 ? 0.25f : 1))};
                        }};
    const Pixels picture = projector.play(43);
    EXPECT_LT(error_of(picture, projector), 0.15f);  // stale history is 0.37 off
}

TEST_P(TemporalPicture, ABadPixelLeavesNoTrace) {
    Projector clean{gpu, sliding_checker(0.3f)};
    const Pixels expected = clean.play(13);
    const Pixels expected_next = clean.play();
    for (const float bad : {NAN, INFINITY, -INFINITY, -100.0f}) {
        Projector projector{gpu, [&](float x, float y, int frame) {
                                const bool is_bad = frame == 12 && x >= 40 && x < 42 && y >= 30 && y < 32;
                                return is_bad ? Surface{{0.3f, bad, 0.3f, bad}, 0.1f, {0.3f, 0}, bad}
                                              : sliding_checker(0.3f)(x, y, frame);
                            }};
        const Pixels picture = projector.play(13);
        EXPECT_LT(largest_difference(picture, expected), 0.15f) << bad;
        EXPECT_LT(largest_difference(picture, expected, {48, 0, 96, 64}), 1e-3f) << bad;
        EXPECT_LT(largest_difference(projector.play(), expected_next), 0.15f) << bad;
    }
}

TEST_P(TemporalPicture, ABadPixelInTheFirstFrameLeavesNoHole) {
    Projector projector{gpu, [](float x, float y, int frame) {
                            return Surface{grey(frame == 0 && x >= 40 && x < 42 && y >= 30 && y < 32 ? NAN : 0.5f)};
                        }};
    const Pixels picture = projector.play();
    EXPECT_LT(worst({}, [&](int x, int y) { return picture.at(x, y) - 0.5f; }), 0.002f);
}

TEST_P(TemporalPicture, FollowsAChangeOfHueAtOnce) {
    Projector projector{
        gpu, [](float, float, int frame) { return Surface{frame < 20 ? Rgba{1, 0, 0, 1} : Rgba{0, 0, 1, 1}}; }};
    const Pixels picture = projector.play(21);
    EXPECT_LT(worst({}, [&](int x, int y) { return picture.at(x, y); }), 0.02f);
}

TEST_P(TemporalPicture, BadDepthAndMotionStayFinite) {
    Projector projector{gpu, [](float x, float y, int frame) {
                            Surface surface = sliding_checker(0)(x, y, frame);
                            if (frame == 3 && x < 20) surface.velocity = {y < 30 ? NAN : 1e30f, -INFINITY};
                            if (frame == 3 && x > 70) surface.nearness = y < 30 ? NAN : INFINITY;
                            return surface;
                        }};
    EXPECT_LT(error_of(projector.play(6), projector), 0.12f);
}

TEST_P(TemporalPicture, SharpnessRaisesContrast) {
    const auto contrast = [&](float sharpness) {
        Projector projector{gpu, [](float x, float, int) { return Surface{grey(0.5f + 0.1f * std::sin(1.2f * x))}; }};
        projector.upscaler.settings().sharpness = sharpness;
        const Pixels picture = projector.play(32);
        return root_mean_square({}, [&](int x, int y) { return picture.at(x, y) - 0.5f; });
    };
    EXPECT_NEAR(contrast(0), 0.1f * std::sin(0.6f) / 0.6f / std::sqrt(2.0f), 0.004f);  // a box filter's response
    EXPECT_GT(contrast(1), 1.2f * contrast(0));
}

TEST_P(TemporalPicture, CarriesAlpha) {
    const Film cut_out = [](float x, float y, int) {
        return x + 0.3f * y < 50 ? Surface{grey(0.5f)} : Surface{{0, 0, 0, 0}};
    };
    const auto alpha_error = [&](bool accumulate_alpha) {
        Projector projector{gpu, cut_out, {{96, 64}, {48, 32}, accumulate_alpha}};
        const Pixels picture = projector.play(40);
        EXPECT_EQ(worst({0, 0, 24, 64}, [&](int x, int y) { return picture.at(x, y, 3) - 1; }), 0);
        EXPECT_EQ(worst({56, 0, 96, 64}, [&](int x, int y) { return picture.at(x, y, 3); }), 0);
        return root_mean_square({}, [&](int x, int y) { return picture.at(x, y, 3) - projector.truth(x, y, 3); });
    };
    EXPECT_LT(alpha_error(false), 0.05f);
    EXPECT_LT(alpha_error(true), 0.02f);
}

}  // namespace
}  // namespace sconce::test

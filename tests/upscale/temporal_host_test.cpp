// The temporal upscaler under the conventions, sizes and mistakes that hosts bring.
#include <random>

#include "gpu/timer.hpp"
#include "support/film.hpp"

namespace sconce::test {
namespace {

struct TemporalHost : testing::Test {
    /// `source` at (5, 9) in a larger texture of magenta.
    TextureRef framed(const TextureRef& source) {
        const Pixels inner{gpu, source};
        const Size size = source.size();
        kept.push_back(paint(gpu, {128, 128}, [](int, int) { return Rgba{9, 0, 9, 9}; }));
        const TextureRef viewport{kept.back(), {5, 9, size}};
        gpu::write_texture(gpu, viewport, inner.rgba);
        return viewport;
    }

    /// A texture of `change(texel)`.
    template <class Change>
    TextureRef changed(const TextureRef& source, const Change& change) {
        const Pixels p{gpu, source};
        return kept.emplace_back(paint(gpu, p.size, [&](int x, int y) {
            return change(Rgba{p.at(x, y, 0), p.at(x, y, 1), p.at(x, y, 2), p.at(x, y, 3)});
        }));
    }

    TextureRef constant(float value, Size size = {1, 1}) {
        return kept.emplace_back(paint(gpu, size, [&](int, int) { return grey(value); }));
    }

    Pixels played(const Projector::Hook& hook = {}) { return Projector{gpu, film}.play(12, hook); }

    Context& gpu = context();
    Film film = red_square(sliding_checker(0.5f, 0.25f), 10, 3);
    std::vector<gpu::Texture> kept;
};

TEST_F(TemporalHost, PresetsJitterAndMipBias) {
    EXPECT_EQ(input_size({3840, 2160}, Quality::quality), (Size{2560, 1440}));
    EXPECT_EQ(input_size({3840, 2160}, Quality::balanced), (Size{2259, 1271}));
    EXPECT_EQ(input_size({1, 1}, Quality::ultra_performance), (Size{1, 1}));

    TemporalUpscaler upscaler{gpu, {.output = {64, 64}}};
    const Jitter first = upscaler.begin_frame({32, 32});
    EXPECT_EQ(first.x, 0);
    EXPECT_FLOAT_EQ(first.y, 1.0f / 3 - 0.5f);
    for (int i = 1; i < 32; ++i) EXPECT_NE(upscaler.begin_frame({32, 32}).x, first.x);
    EXPECT_EQ(upscaler.begin_frame({32, 32}).y, first.y);
    EXPECT_EQ(upscaler.mip_bias(), -2);
}

TEST_F(TemporalHost, ReadsNothingOutsideViewports) {
    const auto resized = [&](bool is_framed) {
        Projector projector{gpu, film};
        const auto frame_all = [&](auto, TemporalInputs& inputs, Jitter) {
            for (TextureRef* ref : {&inputs.color, &inputs.geometry.depth, &inputs.geometry.motion, &inputs.reactive}) {
                if (is_framed) *ref = framed(*ref);
            }
        };
        projector.play(3, frame_all);
        projector.input = {37, 23};
        return projector.play(3, frame_all).rgba;
    };
    EXPECT_EQ(resized(true), resized(false));
}

TEST_F(TemporalHost, WritesNothingOutsideTheOutputViewport) {
    const gpu::Texture target = gpu::create_texture(gpu, {"target", {40, 30}, WGPUTextureFormat_RGBA16Float});
    TemporalUpscaler upscaler{gpu, {.output = {21, 13}}};
    const Shot shot{gpu, sliding_checker(0), 0, {11, 7}, {21, 13}, upscaler.begin_frame({11, 7})};
    gpu::submit(gpu, [&](auto encoder) { upscaler.encode(encoder, shot.inputs(), {target, {3, 4, {21, 13}}}); });
    const Pixels written{gpu, target};
    const auto is_inside = [](int x, int y) { return x >= 3 && x < 24 && y >= 4 && y < 17; };
    EXPECT_EQ(worst({0, 0, 40, 30}, [&](int x, int y) { return written.at(x, y, 3) - is_inside(x, y); }), 0);
}

TEST_F(TemporalHost, KeepsHistoryWhileTheInputSizeChanges) {
    Projector projector{gpu, sliding_checker(0), {{96, 64}, {96, 64}}};
    const size_t memory = projector.upscaler.memory_bytes();
    std::mt19937 random{1};
    for (int i = 0; i < 60; ++i) {
        const uint32_t width = 32 + random() % 65;
        projector.input = {width, width * 2 / 3};
        projector.play();
    }
    projector.input = {32, 21};
    EXPECT_LT(error_of(projector.play(), projector), 0.035f);  // that frame alone leaves 0.15
    EXPECT_EQ(projector.upscaler.memory_bytes(), memory);
}

TEST_F(TemporalHost, ASplitFrameIsBitIdentical) {
    const Film masked = [&](float x, float y, int frame) {
        Surface surface = film(x, y, frame);
        surface.reactive = y > 40 ? 0.7f : 0;
        return surface;
    };
    TemporalGuides guides{gpu, {64, 64}};
    const Pixels split = Projector{gpu, masked}.play(12, [&](auto encoder, TemporalInputs& inputs, Jitter jitter) {
        guides.encode(encoder, std::exchange(inputs.geometry, {}), jitter);
        guides.merge_reactive(encoder, std::exchange(inputs.reactive, {}));
        inputs.guides = &guides;
    });
    EXPECT_EQ(split.rgba, Projector(gpu, masked).play(12).rgba);
    EXPECT_NE(split.rgba, played().rgba);
}

TEST_F(TemporalHost, AResetLeavesNoTrace) {
    const auto after_cut = [&](float before) {
        Projector projector{gpu, [&](float x, float y, int frame) {
                                return frame < 5 ? Surface{grey(before * x), 0.9f, {before, 0}} : film(x, y, frame);
                            }};
        projector.play(5);
        projector.upscaler.reset_history();
        return projector.play(2).rgba;
    };
    EXPECT_EQ(after_cut(0), after_cut(3));
}

TEST_F(TemporalHost, PreExposureMayChangeInEveryFrame) {
    float gain = 1;
    int frame = 0;
    const Pixels picture = played([&](auto, TemporalInputs& inputs, Jitter) {
        gain = inputs.pre_exposure = std::exp2(static_cast<float>(frame++ * 7 % 24 - 12));
        inputs.color = changed(inputs.color, [&](Rgba c) { return Rgba{c[0] * gain, c[1] * gain, c[2] * gain, 1}; });
    });
    const Pixels plain = played();
    EXPECT_LT(worst({}, [&](int x, int y) { return picture.at(x, y) / gain - plain.at(x, y); }), 0.01f);
}

TEST_F(TemporalHost, AJumpInExposureKeepsHistoryAndHighlights) {
    Projector projector{
        gpu, [](float x, float y, int) { return x < 20 ? Surface{grey(900)} : sliding_checker(0)(x, y, 0); }};
    const auto exposed = [&](float value) {
        return [&, value](auto, TemporalInputs& inputs, Jitter) { inputs.exposure = constant(value); };
    };
    projector.play(40, exposed(1));
    for (const float exposure : {8.0f, 0.5f, 0.0f, NAN}) {
        const Pixels picture = projector.play(2, exposed(exposure));
        EXPECT_LT(error_of(picture, projector, {30, 0, 96, 64}), 0.03f) << exposure;
        EXPECT_NEAR(picture.at(5, 30), 900, 9) << exposure;
    }
}

TEST_F(TemporalHost, TakesOtherConventionsOfMotionAndDepth) {
    const Pixels plain = played();
    const auto same_with = [&](const Projector::Hook& hook) { return largest_difference(played(hook), plain); };
    EXPECT_EQ(0, same_with([&](auto, TemporalInputs& inputs, Jitter) {
                  inputs.geometry.motion =
                      changed(inputs.geometry.motion, [](Rgba m) { return Rgba{-2 * m[0], 2 * m[1]}; });
                  inputs.geometry.motion_scale = {-0.5f, 0.5f};
              }));
    EXPECT_EQ(0, same_with([&](auto, TemporalInputs& inputs, Jitter) {
                  inputs.geometry.depth = changed(inputs.geometry.depth, [](Rgba d) { return Rgba{1 - d[0]}; });
                  inputs.geometry.camera.projection.values[10] = -1;
                  inputs.geometry.camera.projection.values[14] = -0.1;
              }));
    std::optional<Jitter> last;
    EXPECT_GT(0.01f, same_with([&](auto, TemporalInputs& inputs, Jitter now) {
                  const Jitter before = std::exchange(last, now).value_or(now);
                  inputs.geometry.motion = changed(inputs.geometry.motion, [&](Rgba m) {
                      return Rgba{m[0] + (before.x - now.x) / 48, m[1] + (before.y - now.y) / 32};
                  });
                  inputs.geometry.motion_is_jittered = true;
              }));
}

TEST_F(TemporalHost, TakesMotionAtOutputSize) {
    Projector projector{gpu, film};
    const Pixels picture = projector.play(12, [&](auto, TemporalInputs& inputs, Jitter) {
        Shot full{gpu, film, projector.frame, {96, 64}, {96, 64}, {}};
        inputs.geometry.motion = kept.emplace_back(std::move(full.motion));
    });
    EXPECT_EQ(picture.rgba, played().rgba);
}

TEST_F(TemporalHost, DerivesAMaskFromOpaqueColourAndMergesByMaximum) {
    Projector projector{gpu, [](float x, float y, int) {
                            return Surface{.color = grey(x < 48 ? 0.5f : 5), .reactive = y < 32 ? 0.3f : 0};
                        }};
    projector.upscaler.settings().view = UpscalerView::reactive;
    const Pixels mask = projector.play(1, [&](auto, TemporalInputs& inputs, Jitter) {
        inputs.opaque = constant(0.5f, {48, 32});
        inputs.exposure = constant(1);
    });
    EXPECT_EQ(mask.at(10, 50), 0);
    EXPECT_NEAR(mask.at(10, 10), 0.3f, 1e-3f);
    EXPECT_NEAR(mask.at(80, 10), 0.9f * 4.5f / 5.05f, 1e-3f);
}

TEST_F(TemporalHost, DebugViewsShowTheirValuesAndLeaveHistoryAlone) {
    film = red_square(sliding_checker(0), -28, 8);  // in frame 11 it starts at 60
    const auto viewed = [&](UpscalerView view) {
        Projector projector{gpu, film};
        projector.upscaler.settings() = {.history_frames = 4, .view = view};
        return projector.play(12, [&](auto, TemporalInputs& inputs, Jitter) { inputs.exposure = constant(0.5f); });
    };
    EXPECT_NEAR(viewed(UpscalerView::motion).at(70, 30), 0.5f - 4.0f / 16, 1e-3f);
    EXPECT_GT(viewed(UpscalerView::depth).at(70, 30), viewed(UpscalerView::depth).at(10, 5));
    EXPECT_EQ(viewed(UpscalerView::disocclusion).at(55, 30), 1);
    EXPECT_EQ(viewed(UpscalerView::disocclusion).at(10, 5), 0);
    EXPECT_GT(viewed(UpscalerView::accumulation).at(10, 5), 0.7f);
    EXPECT_NEAR(viewed(UpscalerView::exposure).at(70, 30), 0.5f, 1e-3f);

    Projector projector{gpu, film};
    projector.upscaler.settings().view = UpscalerView::stability;
    projector.play(11);
    projector.upscaler.settings().view = UpscalerView::picture;
    EXPECT_LT(largest_difference(projector.play(), played()), 0.01f);
}

TEST_F(TemporalHost, ViewsMarkThinFeaturesAndChangesOfLight) {
    film = [](float x, float y, int frame) {
        const float light = frame >= 30 && x > 64 ? 4 : 1;
        return Surface{grey(light * (std::abs(x - 20 - 0.05f * y) < 0.5f ? 0.05f : 0.5f))};
    };
    const auto strongest = [&](UpscalerView view, Area area) {
        Projector projector{gpu, film};
        projector.upscaler.settings().view = view;
        const Pixels shown = projector.play(31);
        return worst(area, [&](int x, int y) { return shown.at(x, y); });
    };
    constexpr Area line{16, 0, 28, 64}, plain{36, 0, 56, 64}, relit{72, 0, 96, 64};
    EXPECT_GT(strongest(UpscalerView::stability, line), 0.5f);
    EXPECT_LT(strongest(UpscalerView::stability, plain), 0.1f);
    EXPECT_GT(strongest(UpscalerView::shading_change, relit), 0.5f);
    EXPECT_LT(strongest(UpscalerView::shading_change, plain), 0.2f);
}

TEST_F(TemporalHost, ShortHistoryForgetsSooner) {
    const auto error = [&](float history_frames) {
        Projector projector{gpu, sliding_checker(0)};
        projector.upscaler.settings().history_frames = history_frames;
        return error_of(projector.play(40), projector);
    };
    EXPECT_GT(error(2), 1.5f * error(64));
}

TEST_F(TemporalHost, MisuseIsRefusedByNameBeforeAnythingIsRecorded) {
    const auto refused = [&](const Projector::Hook& hook) {
        const gpu::Timer timer{gpu};
        std::string message = refusal([&] { played(hook); });
        EXPECT_EQ(timer.pending(), 0) << message;
        return message;
    };
    const TemporalGuides unused{gpu, {48, 32}};
    EXPECT_EQ(refused([](auto, auto& in, auto) { in.geometry.depth = {}; }), "depth is missing");
    EXPECT_EQ(refused([&](auto, auto& in, auto) { in.color = constant(1); }), "color is 1x1, but must be 48x32");
    EXPECT_EQ(refused([](auto, auto& in, auto) { in.jitter = {2, 0}; }),
              "jitter.x, in pixels, is 2, but must be from -0.5 to 0.5");
    EXPECT_EQ(refused([](auto, auto& in, auto) { in.geometry.camera.projection.values = {}; }),
              "camera.projection must be finite and invertible");
    EXPECT_EQ(refused([&](auto, auto& in, auto) { in.guides = &unused; }),
              "guides must be encoded first, with this frame's size and jitter");
    EXPECT_TRUE(refused([](auto, auto& in, auto) { in.pre_exposure = 0; }).starts_with("pre_exposure is 0"));
    EXPECT_TRUE(refused([](auto, auto& in, auto) { in.delta_seconds = NAN; }).starts_with("delta_seconds is"));
    EXPECT_EQ(refusal([&] { TemporalUpscaler{gpu, {{8, 8}, {4, 4}}}.begin_frame({5, 4}); }),
              "the input is 5x4, but must be from 1x1 to max_input, 4x4");
}

}  // namespace
}  // namespace sconce::test

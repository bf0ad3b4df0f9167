#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "support/film.hpp"

namespace sconce::test {
namespace {

constexpr Size size{96, 64};

struct Guides : testing::Test {
    void encode(const GeometryInputs& inputs, Jitter jitter = {}) {
        gpu::submit(gpu, [&](WGPUCommandEncoder encoder) { guides.encode(encoder, inputs, jitter); });
    }

    Pixels play(const Film& film, int frames) {
        for (int frame = 0; frame < frames; ++frame) encode(Shot{gpu, film, frame, size, size, {}}.inputs().geometry);
        return {gpu, guides.motion_and_disocclusion()};
    }

    Context& gpu = context();
    TemporalGuides guides{gpu, {100, 70}};
};

float hidden(const Pixels& guides, Area area) {
    return worst(area, [&](int x, int y) { return guides.at(x, y, 2); });
}

float seen(const Pixels& guides, Area area) {
    return worst(area, [&](int x, int y) { return 1 - guides.at(x, y, 2); });
}

TEST_F(Guides, FlagTheUncoveredStripAndNothingElse) {
    const Pixels result = play(red_square(sliding_checker(0), 20, 8), 4);  // it starts at 44, and did at 36
    EXPECT_EQ(seen(result, {36, 20, 43, 44}), 0);
    EXPECT_EQ(hidden(result, {0, 0, 33, 64}), 0);
    EXPECT_EQ(hidden(result, {43, 19, 96, 45}), 0);
    EXPECT_EQ(hidden(result, {0, 0, 96, 17}), 0);  // claims are two pixels wide
}

TEST_F(Guides, FlagAllAfterACutAndNothingInAStillScene) {
    const Film still = red_square(sliding_checker(0), 20, 0);
    EXPECT_EQ(seen(play(still, 1), {}), 0);
    EXPECT_EQ(hidden(play(still, 1), {}), 0);
    guides.reset_history();
    EXPECT_EQ(seen(play(still, 1), {}), 0);
}

TEST_F(Guides, FlagWhatWasOffScreen) {
    const Pixels result = play(sliding_checker(20), 2);
    EXPECT_EQ(seen(result, {0, 0, 20, 64}), 0);
    EXPECT_EQ(hidden(result, {20, 0, 96, 64}), 0);
}

TEST_F(Guides, ForgetALargerFrameWhenTheSizeChanges) {
    play(red_square(sliding_checker(0), 20, 8), 2);
    for (int i = 0; i < 2; ++i) encode(Shot{gpu, sliding_checker(0), 0, {9, 7}, size, {}}.inputs().geometry);
    EXPECT_EQ(hidden(play(sliding_checker(0), 1), {}), 0);
    EXPECT_EQ(hidden(play(sliding_checker(0), 1), {}), 0);
}

TEST_F(Guides, DilateByOnePixelAtEdgesOnly) {
    const Film floor = [](float, float y, int) { return Surface{.nearness = 0.001f * y, .velocity = {0.1f * y, 0}}; };
    const Pixels motion = play(red_square(floor, 20, -3), 1);
    const Pixels distance{gpu, guides.depth()};
    EXPECT_NEAR(motion.at(19, 19) * 96, 3, 0.01f);
    EXPECT_NEAR(distance.at(19, 19), 0.1f / 0.3f, 1e-4f);
    EXPECT_NEAR(motion.at(18, 19) * 96, -1.95f, 0.01f);
    EXPECT_NEAR(distance.at(18, 19), 0.1f / 0.0195f, 1e-3f);
}

TEST_F(Guides, MergeReactiveMasksByMaximum) {
    play(sliding_checker(0), 1);
    for (const float left : {0.8f, 0.2f}) {
        const gpu::Texture mask = paint(gpu, size, [&](int x, int) { return Rgba{x < 48 ? left : 0.9f - left}; });
        gpu::submit(gpu, [&](WGPUCommandEncoder encoder) { guides.merge_reactive(encoder, mask); });
    }
    EXPECT_FLOAT_EQ(Pixels(gpu, guides.reactive()).at(0, 0), 0.8f);
    EXPECT_FLOAT_EQ(Pixels(gpu, guides.reactive()).at(95, 63), 0.7f);
    play(sliding_checker(0), 1);
    EXPECT_EQ(Pixels(gpu, guides.reactive()).at(0, 0), 0);
}

TEST_F(Guides, FindCameraMotionAndDistanceUnderEveryProjection) {
    const glm::dmat4 projections[]{
        glm::perspectiveRH_ZO(1.0, 1.5, 0.1, 100.0),
        glm::perspectiveRH_ZO(1.0, 1.5, 100.0, 0.1),
        glm::make_mat4(reversed_camera().projection.values.data()),
        glm::frustumRH_ZO(-0.02, 0.1, -0.05, 0.03, 0.1, 50.0),
        glm::orthoRH_ZO(-3.0, 3.0, -2.0, 2.0, -1.0, 20.0),
        glm::orthoRH_ZO(-3.0, 3.0, -2.0, 2.0, 20.0, 1.0),
    };
    const auto view_from = [](glm::dvec3 eye) {
        constexpr glm::dvec3 far_away{1e5, 0, -1e5};
        return glm::lookAt(far_away + eye, far_away, {0, 1, 0});
    };
    const glm::dmat4 before = view_from({0.2, 1, 5});
    const glm::dmat4 now = view_from({0, 1.1, 4.9});
    constexpr Jitter jitter{0.4f, -0.3f};
    for (const glm::dmat4& projection : projections) {
        // A wall that faces the camera, 4 away.
        const glm::dvec4 on_wall = projection * glm::dvec4{0, 0, -4, 1};
        const double depth = on_wall.z / on_wall.w;
        const gpu::Texture depths = paint(gpu, size, [&](int, int) { return Rgba{static_cast<float>(depth)}; });
        encode({.depth = depths, .camera = {glm::value_ptr(before), glm::value_ptr(projection)}});
        encode({.depth = depths, .camera = {glm::value_ptr(now), glm::value_ptr(projection)}}, jitter);

        const glm::dvec2 uv{(80.5 - jitter.x) / 96, (10.5 - jitter.y) / 64};
        const glm::dvec4 world = glm::inverse(projection * now) * glm::dvec4{2 * uv.x - 1, 1 - 2 * uv.y, depth, 1};
        const glm::dvec4 clip = projection * before * world;
        const Pixels motion{gpu, guides.motion_and_disocclusion()};
        EXPECT_NEAR(motion.at(80, 10, 0), 0.5 + 0.5 * clip.x / clip.w - uv.x, 1e-4);
        EXPECT_NEAR(motion.at(80, 10, 1), 0.5 - 0.5 * clip.y / clip.w - uv.y, 1e-4);
        EXPECT_NEAR(Pixels(gpu, guides.depth()).at(80, 10), 4, 1e-3);
    }
}

TEST(Jittered, ShiftsThePictureRightAndDown) {
    const Matrix shifted = jittered(reversed_camera().projection, {0.25f, 0.5f}, size);
    const glm::dvec4 clip = glm::make_mat4(shifted.values.data()) * glm::dvec4{0, 0, -7, 1};
    EXPECT_DOUBLE_EQ((0.5 + 0.5 * clip.x / clip.w) * 96, 48.25);
    EXPECT_DOUBLE_EQ((0.5 - 0.5 * clip.y / clip.w) * 64, 32.5);
}

}  // namespace
}  // namespace sconce::test

#include "stage.hpp"

namespace sconce::test {
namespace {

Material veil(glm::vec4 color) { return {.base_color = color, .alpha_mode = AlphaMode::blend, .unlit = true}; }

TEST(Transparents, BlendFromFarToNearAndMarkTheReactiveMask) {
    Stage stage;
    stage.add(quad(), veil({1, 0, 0, 0.5f}), {.translation = {0, 0, 2}});
    stage.add(quad(), veil({0, 1, 0, 0.25f}), {.translation = {0, 0, 1}});
    stage.add(quad(), glowing({0, 0, 1}));
    stage.add(quad(), veil({1, 1, 1, 0.5f}), {.translation = {0, 0, -1}});
    Renderer renderer{context(), stage, plain(8)};
    renderer.draw({.camera = front_camera()});
    EXPECT_TRUE(is_near(center(renderer.read_radiance()), {0.5f, 0.125f, 0.375f}, 0.002f));
    EXPECT_NEAR(center(renderer.read(RenderBuffer::reactive)).r, 0.625, 0.002);

    renderer.draw({.camera = camera_at(look_at({0, 0, 5}, {0, 0, 9}, 1))});
    EXPECT_EQ(extremes(renderer.read(RenderBuffer::reactive)).second, 0);
}

TEST(Transparents, TheOpaquePartsOfABlendedSurfaceAreSolid) {
    Stage stage;
    ByteImage alphas{{2, 1}, glm::u8vec4{255}};
    alphas.at(1, 0).a = 51;
    Material material = veil(glm::vec4{1});
    material.base_color_texture = stage.add(alphas, {Filter::nearest});
    stage.add(quad(), material);
    Renderer renderer{context(), stage, plain(4)};
    renderer.draw({.camera = front_camera()});
    const Image radiance = renderer.read_radiance(), depth = renderer.read(RenderBuffer::depth);
    EXPECT_EQ(radiance.at(0, 0).g, 1);
    EXPECT_NEAR(depth.at(0, 0).r, 0.5, 1e-6);
    EXPECT_EQ(renderer.read(RenderBuffer::reactive).at(0, 0).r, 0);
    EXPECT_NEAR(radiance.at(3, 0).g, 0.2, 0.002);
    EXPECT_EQ(depth.at(3, 0).r, 0);
}

TEST(Transparents, MasksCutAtTheirCutoffEvenOnACoplanarWall) {
    Stage stage;
    stage.add(quad(), glowing({0, 0, 1}));
    ByteImage alphas{{2, 1}, {255, 0, 0, 70}};
    alphas.at(1, 0).a = 80;
    stage.add(quad(), {.alpha_mode = AlphaMode::mask,
                       .alpha_cutoff = 0.3f,
                       .unlit = true,
                       .base_color_texture = stage.add(alphas, {Filter::nearest})});
    const Image image = shoot(stage, plain(4));
    EXPECT_TRUE(is_near(image.at(0, 0), {0, 0, 1}, 0));
    EXPECT_TRUE(is_near(image.at(3, 0), {1, 0, 0}, 0));
}

TEST(Transparents, ThinGlassTintsAndReflectsWithoutLosingLight) {
    const glm::vec3 tint{1, 0.5f, 0};
    Stage stage;
    stage.add(quad(), {.base_color = {tint, 1}, .metallic = 0, .roughness = 0, .transmission = 1});
    EXPECT_TRUE(is_near(center(shoot(stage, plain(8, 1))), 0.04f + 0.96f * tint, 0.003f));
}

TEST(Transparents, HalfSizeKeepsSolidEdgesAndHonoursItsFloor) {
    // Stripes one pixel high survive only at full size. The post's edge splits a pixel of the half-size layer.
    Stage stage;
    ByteImage stripes{{32, 32}, {0, 0, 0, 255}};
    for (uint32_t i = 0; i < 16 * 32; ++i) stripes.at(i % 32, i / 32 * 2).r = 255;
    Material material = veil({1, 1, 1, 0.5f});
    material.base_color_texture = stage.add(stripes);
    stage.add(quad(), material);
    stage.add(quad(), glowing({0, 1, 0}), {.translation = {1 + 1.0 / 16, 0, 1}});

    RendererOptions options = plain(32);
    const Image full = shoot(stage, options);
    EXPECT_NEAR(full.at(8, 8).r - full.at(8, 9).r, 0.5, 0.01);
    options.half_size_transparents = true;
    EXPECT_EQ(shoot(stage, options), full);

    options.min_transparent_height = 8;
    const Image half = shoot(stage, options);
    for (uint32_t x = 0; x < 32; ++x) {
        EXPECT_TRUE(is_near(half.at(x, 8), x <= 16 ? glm::vec3{0.25f, 0, 0} : glm::vec3{0, 1, 0}, 0.01f)) << x;
    }
    options.min_transparent_height = 24;
    const Image floored = shoot(stage, options);
    EXPECT_GT(largest_difference(floored, half), 0.02);
    EXPECT_GT(largest_difference(floored, full), 0.02);
}

}  // namespace
}  // namespace sconce::test

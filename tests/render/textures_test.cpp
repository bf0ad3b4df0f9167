#include "stage.hpp"

namespace sconce::test {
namespace {

/// Black and white columns, each one texel wide.
ByteImage stripes(Size size) {
    ByteImage image{size, {0, 0, 0, 255}};
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        if (i % size.width % 2 == 0) image.pixels[i] = glm::u8vec4{255};
    }
    return image;
}

Stage poster(const ByteImage& image, const Sampler& sampler = {}) {
    Stage stage;
    stage.add(quad(), {.unlit = true, .base_color_texture = stage.add(image, sampler)});
    return stage;
}

float contrast(const Image& image) {
    const auto [least, most] = extremes(image);
    return most - least;
}

TEST(Textures, MipsAverageLinearLightAtAnySize) {
    for (const Size size : {Size{64, 64}, {50, 37}}) {
        const Image image = shoot(poster(stripes(size)), plain(1));
        EXPECT_NEAR(center(image).g, 0.5, 0.01);
    }
}

TEST(Textures, MipBiasBringsBackDetail) {
    const Stage stage = poster(stripes({32, 32}));
    Renderer renderer{context(), stage, plain(16)};
    renderer.draw({.camera = front_camera(), .jitter = {0.25f, 0}});
    EXPECT_NEAR(center(renderer.read_radiance()).g, 0.5, 0.05);
    renderer.draw({.camera = front_camera(), .jitter = {0.25f, 0}, .mip_bias = -2});
    EXPECT_GT(center(renderer.read_radiance()).g, 0.9);
}

TEST(Textures, AnisotropyKeepsStripesAlongASquashedAxis) {
    EXPECT_GT(contrast(shoot(poster(stripes({16, 128})), plain(16))), 0.8);
}

TEST(Textures, FollowTheirSetTransformAndWrap) {
    ByteImage image{{4, 1}};
    for (uint32_t x = 0; x < 4; ++x) image.at(x, 0) = {x % 2 * 255, x / 2 * 255, 0, 255};
    // u = 1.375 on the second set.
    for (const auto& [wrap, texel] : {std::pair{Wrap::repeat, 1}, {Wrap::mirrored_repeat, 2}, {Wrap::clamp, 3}}) {
        Stage stage = poster(image, {.magnify = Filter::nearest, .wrap_u = wrap});
        stage.meshes[0].primitives[0].texcoords.emplace_back(4, glm::vec2{0, 0.25f});
        TextureSlot& slot = *stage.materials[0].base_color_texture;
        slot.texcoord = 1;
        slot.transform = {{0, 1}, {1.5f, 0}, {1, 0}};
        EXPECT_TRUE(is_near(center(shoot(stage, plain(4))), glm::vec3{image.at(texel, 0)} / 255.0f, 0));
    }
}

TEST(Textures, TheLargestShrinkToTheBudgetWithANotice) {
    Stage stage = poster(stripes({16, 16}));
    stage.add(quad(), {.unlit = true, .base_color_texture = stage.add(stripes({1024, 1024}))},
              {.translation = {9, 0, 0}});
    const Camera on_large = camera_at(look_at({9, 0, 1}, {9, 0, 0}, 0.01f));
    RendererOptions options = plain(16);
    for (const bool fits : {true, false}) {
        options.texture_budget_bytes = (fits ? 6 : 2) << 20;
        Renderer renderer{context(), stage, options};
        const std::string notice =
            "1 of 2 textures were shrunk to fit the budget of 2 MiB; they need 6 MiB at full size";
        EXPECT_EQ(renderer.notices(), fits ? std::vector<std::string>{} : std::vector{notice});
        renderer.draw({.camera = front_camera()});
        EXPECT_GT(contrast(renderer.read_radiance()), 0.9);
        renderer.draw({.camera = on_large});
        EXPECT_EQ(contrast(renderer.read_radiance()) > 0.1, fits);
    }
}

TEST(Textures, OneWiderThanTheDeviceAllowsIsShrunk) {
    const Stage stage = poster(stripes({10'000, 2}));
    Renderer renderer{context(), stage, plain(4)};
    renderer.draw({.camera = front_camera()});
    EXPECT_NEAR(center(renderer.read_radiance()).g, 0.5, 0.01);
    EXPECT_EQ(renderer.notices().at(0), "1 of 1 textures were shrunk to fit 8192 pixels a side");
}

}  // namespace
}  // namespace sconce::test

#include <fmt/format.h>

#include "stage.hpp"

namespace sconce::test {
namespace {

/// An equirectangular picture of `radiance(direction)`.
Image panorama(Size size, const std::function<glm::vec3(glm::vec3)>& radiance) {
    Image image{size};
    for (uint32_t y = 0; y < size.height; ++y) {
        for (uint32_t x = 0; x < size.width; ++x) {
            const float polar = pi * (y + 0.5f) / size.height, azimuth = 2 * pi * ((x + 0.5f) / size.width - 0.5f);
            const glm::vec3 direction{std::sin(polar) * std::sin(azimuth), std::cos(polar),
                                      -std::sin(polar) * std::cos(azimuth)};
            image.at(x, y) = {radiance(direction), 1};
        }
    }
    return image;
}

RendererOptions under(const Image& sky, uint32_t side) {
    RendererOptions options = plain(side);
    options.environment = {.image = &sky};
    return options;
}

Stage lightmapped_wall(const Image& lightmap, const Material& material = matte()) {
    Stage stage;
    Primitive wall = quad();
    wall.texcoords.insert(wall.texcoords.begin(), std::vector<glm::vec2>(4, {0.9f, 0.9f}));
    stage.add(wall, material);
    stage.lightmap_images = {lightmap};
    stage.materials[0].lightmap = Lightmap{{.sampler = {.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp}, .texcoord = 1}};
    return stage;
}

TEST(Environment, EveryDirectionIsSeenReflectedAndGathered) {
    // Radiance that is linear in the direction has an irradiance of pi (1 + 2/3 n).
    const Image sky = panorama({128, 64}, [](glm::vec3 direction) { return 1.0f + direction; });
    Stage stage;
    stage.add(sphere(), matte());
    stage.add(sphere(), metal(0), {.translation = {10, 10, 10}});
    Renderer renderer{context(), stage, under(sky, 9)};
    const auto seen = [&](glm::vec3 target, glm::vec3 side) {
        renderer.draw({.camera = camera_at(look_at(target + 4.0f * side, target, 0.02f))});
        return center(renderer.read_radiance());
    };
    for (const glm::vec3 side :
         {glm::vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {0.6f, 0.48f, -0.64f}}) {
        EXPECT_TRUE(is_near(seen({0, 0, 0}, side), 1.0f + side * 2.0f / 3.0f, 0.02f));
        EXPECT_TRUE(is_near(seen({10, 10, 10}, side), 1.0f + side, 0.02f));
        EXPECT_TRUE(is_near(seen({-30, 7, 19}, side), 1.0f - side, 0.03f));
    }
}

TEST(Environment, ASunInItLightsShadowsAndLeavesTheFarSideAlone) {
    const glm::vec3 sun = glm::normalize(glm::vec3{1, 0, 1});
    constexpr float sky_radiance = 100, sun_radiance = 1e8f;
    const Image sky = panorama({256, 128}, [&](glm::vec3 direction) {
        return glm::vec3{sky_radiance + (glm::distance(direction, sun) < 0.02f ? sun_radiance : 0)};
    });
    // Four pixels on the horizon.
    const float lux = 4 * sun_radiance * std::pow(pi / 128, 2.0f);

    Stage stage;
    stage.add(quad(), matte());
    stage.add(quad(), matte(), {.translation = {2, 0, 2}, .scale = glm::dvec3{0.3}});
    stage.add(quad(), matte(), {.translation = {0, 9, 0}, .rotation = facing(-sun)});
    Renderer renderer{context(), stage, under(sky, 17)};
    renderer.draw({.camera = front_camera()});
    const Image wall = renderer.read_radiance();
    EXPECT_NEAR(wall.at(1, 1).g / (sky_radiance + lux * sun.z / pi), 1, 0.01);
    EXPECT_NEAR(center(wall).g / sky_radiance, 1, 0.02);

    renderer.draw({.camera = camera_at(look_at(glm::vec3{0, 9, 0} - sun, {0, 9, 0}, 0.1f))});
    EXPECT_NEAR(center(renderer.read_radiance()).g / sky_radiance, 1, 0.01);
    renderer.reset_history();
    renderer.draw({.camera = camera_at(look_at({0, -9, 0}, glm::vec3{0, -9, 0} + sun, 0.1f))});
    EXPECT_NEAR(center(renderer.read_radiance()).g / sun_radiance, 1, 0.01);
}

TEST(Environment, BadPixelsCountAsBlack) {
    Image sky{{64, 32}, glm::vec4{1}};
    sky.at(3, 9) = glm::vec4{NAN};
    sky.at(30, 16) = glm::vec4{INFINITY};
    sky.at(50, 20) = glm::vec4{-1e6f};
    Stage stage;
    stage.add(sphere(), {.metallic = 0.5f, .roughness = 0.7f});
    const auto [least, most] = extremes(shoot(stage, under(sky, 16)));
    EXPECT_GT(least, 0.97);
    EXPECT_LT(most, 1.01);
}

TEST(Environment, TheBuiltInSkyKeepsUpWithTheSun) {
    const auto sky = [](std::optional<Sun> sun) {
        return luminance(mean(shoot({}, {.output = {8, 8}, .upscaler = Upscaler::none, .sun = sun},
                                    camera_at(look_at({0, 0, 0}, {0, 1, 0}, 2.6f)))));
    };
    EXPECT_NEAR(sky({}), 1, 0.25);
    EXPECT_NEAR(sky(Sun{{1, 1, 0}, 100'000}), 6000, 1500);
}

TEST(Lightmap, PiShadesToOneInTheCornerThatHoldsIt) {
    Image lightmap{{8, 8}};
    for (uint32_t i = 0; i < 16; ++i) lightmap.at(i % 4, i / 4) = glm::vec4{pi};
    const Image image = shoot(lightmapped_wall(lightmap), plain(8));
    EXPECT_NEAR(image.at(1, 1).g, 1, 0.003);
    EXPECT_EQ(image.at(6, 1).g + image.at(1, 6).g + image.at(6, 6).g, 0);
}

TEST(Lightmap, BlackHidesTheSkyUnlessLightmapsAreOff) {
    const Stage stage = lightmapped_wall(Image{{2, 2}});
    EXPECT_EQ(extremes(shoot(stage, plain(8, 1))).second, 0);
    EXPECT_NEAR(center(shoot(stage, plain(8, 1), front_camera(), {.features = {.lightmap = false}})).g, 1, 0.002);
}

TEST(Lightmap, HoldsSunlightAndLightsUnlitMaterials) {
    const Stage stage =
        lightmapped_wall(Image{{2, 2}, glm::vec4{1e5f * pi}}, {.base_color = glm::vec4{0.5f}, .unlit = true});
    EXPECT_NEAR(center(shoot(stage, plain(8))).g, 5e4, 100);
}

TEST(Lightmap, ANodeReplacesItsMaterialsAndInstancesHaveTheirOwnRegions) {
    Stage stage = lightmapped_wall(Image{{2, 2}, glm::vec4{100}});
    Image& atlas = stage.lightmap_images.emplace_back(Size{16, 1}, glm::vec4{pi});
    for (uint32_t x = 8; x < 16; ++x) atlas.at(x, 0) *= 3;
    stage.nodes[0].lightmaps = {Lightmap{{.image = 1, .texcoord = 1}, 2}};
    for (const float side : {0.0f, 1.0f}) {
        stage.nodes[0].instances.push_back(
            {Transform{.translation = {2 * side - 1, 0, 0}}.matrix(), {{0.5f, 0}, {0, 1}, {0.5f * side, 0}}, 1 + side});
    }
    const Image image = shoot(stage, plain(10), front_camera(2));
    EXPECT_NEAR(image.at(2, 5).g, 2, 0.01);
    EXPECT_NEAR(image.at(7, 5).g, 12, 0.05);
}

TEST(Lightmap, InstancesFollowTheAtlasFromPageToPage) {
    Stage stage = lightmapped_wall(Image{{16, 4}, glm::vec4{pi}});
    Image& second = stage.lightmap_images.emplace_back(Size{16, 4}, glm::vec4{2 * pi});
    for (uint32_t i = 0; i < 32; ++i) second.at(8 + i % 8, i / 8) = glm::vec4{3 * pi};
    stage.nodes[0].lightmaps = {Lightmap{.texture = {.image = 1, .texcoord = 1}, .follows_atlas = true}};
    stage.nodes[0].atlas = {AtlasBinding{1, {{1, {0.5f, 0}, {0.5f, 1}}, {0}, {1, {0, 0}, {0.5f, 1}}}}};
    for (const float x : {-2, 0, 2}) stage.nodes[0].instances.push_back({Transform{.translation = {x, 0, 0}}.matrix()});
    const Image image = shoot(stage, plain(3), front_camera(3));
    EXPECT_TRUE(is_near({image.at(0, 1).g, image.at(1, 1).g, image.at(2, 1).g}, {3, 1, 2}, 0.01f));
}

TEST(Lightmap, ABakedLightIsNotCountedTwice) {
    Stage stage = lightmapped_wall(Image{{2, 2}, glm::vec4{pi}});
    stage.add(Light{.type = LightType::directional, .intensity = pi});
    EXPECT_NEAR(center(shoot(stage, plain(8))).g, 2, 0.005);
    stage.nodes.back().settings.mode = LightMode::baked;
    EXPECT_NEAR(center(shoot(stage, plain(8))).g, 1, 0.005);
}

TEST(Lightmap, AHundredBakedLightsNeedShadowMapsOnlyWithoutIt) {
    Stage stage = lightmapped_wall(Image{{4, 4}, glm::vec4{pi}}, {.metallic = 0, .roughness = 0.5f});
    const Image dark = shoot(stage, plain(16));
    for (int i = 0; i < 100; ++i) {
        stage.add(Light{.type = LightType::spot}, {.translation = {0, 0, 4}}).baked_mode = LightMode::baked;
    }
    RendererOptions options = plain(16);
    options.shadow_atlas_size = 128;  // room for 16 maps
    Renderer renderer{context(), stage, options};
    EXPECT_TRUE(renderer.notices().empty());
    renderer.draw({.camera = front_camera()});
    EXPECT_LT(largest_difference(renderer.read_radiance(), dark), 1e-3);

    // Without the lightmap they shine as any others, and a card behind the camera shades the left of the wall.
    stage.add(quad(), {.lightmap = stage.materials[0].lightmap}, {.translation = {-2, 0, 3}, .scale = {1.9, 9, 1}});
    Renderer roomy{context(), stage, plain(16)};
    roomy.settings() = {.features = {.lightmap = false}, .view = "diffuse"};
    roomy.draw({.camera = camera_at(look_at({0, 0, 1}, {0, 0, 0}, pi / 2))});
    EXPECT_NEAR(roomy.read_radiance().at(10, 8).g, 100 / (16 * pi), 0.15);
    EXPECT_EQ(roomy.read_radiance().at(0, 8).g, 0);
}

TEST(Lightmap, OnlyPagesWithKnownPaddingAreFilteredBicubically) {
    // Pixel 4 lies on the centre of texel 4, where a cubic B-spline gives each neighbour a sixth.
    Image lightmap{{8, 8}, {0, 0, 0, 1}};
    for (uint32_t y = 0; y < 8; ++y) lightmap.at(5, y) = glm::vec4{6 * pi};
    Stage stage = lightmapped_wall(lightmap);
    EXPECT_NEAR(shoot(stage, plain(8)).at(4, 4).g, 0, 1e-3);
    stage.baked.emplace();
    EXPECT_NEAR(shoot(stage, plain(8)).at(4, 4).g, 1, 0.03);
}

TEST(Lightmap, ANormalMapRespondsToItsDirection) {
    // Half of the irradiance is even, and half comes from 45 degrees to the right.
    const glm::vec3 source = glm::normalize(glm::vec3{1, 0, 1}), mean = (source + glm::vec3{0, 0, 2.0f / 3}) / 2.0f;
    const auto codes = [](glm::vec3 vector) { return ByteImage{{1, 1}, {glm::round(127.5f * vector + 127.5f), 255}}; };
    const auto lit = [&](glm::vec3 direction, std::optional<glm::vec3> normal) {
        Stage stage = lightmapped_wall(Image{{4, 4}, glm::vec4{pi}});
        stage.materials[0].lightmap->direction = stage.add(codes(direction));
        stage.materials[0].lightmap->direction->texcoord = 1;
        stage.meshes[0].primitives[0].tangents.assign(4, {1, 0, 0, 1});
        if (normal) stage.materials[0].normal_texture = stage.add(codes(*normal));
        return center(shoot(stage, plain(4))).g;
    };
    EXPECT_NEAR(lit(mean, {}), 1, 0.001);
    EXPECT_NEAR(lit(mean, source), 0.5 + 0.5 * std::sqrt(2), 0.02);
    EXPECT_NEAR(lit(mean, glm::vec3{-0.8f, 0, 0.6f}), 0.5, 0.02);
    EXPECT_NEAR(lit({0, 0, 2.0f / 3}, source), 1, 0.02);
}

TEST(Lightmap, ABackHasItsOwnLightIfOneWasBaked) {
    Stage stage = lightmapped_wall(Image{{4, 4}, glm::vec4{pi}});
    stage.materials[0].double_sided = true;
    const Camera behind = camera_at(look_at({0, 0, -1}, {0, 0, 0}, 1));
    EXPECT_NEAR(center(shoot(stage, plain(4), behind)).g, 1, 0.002);
    stage.lightmap_images.emplace_back(Size{4, 4}, glm::vec4{3 * pi});
    stage.materials[0].lightmap->back_image = 1;
    EXPECT_NEAR(center(shoot(stage, plain(4), behind)).g, 3, 0.006);
    stage.nodes[0].transform.scale.x = -1;
    EXPECT_NEAR(center(shoot(stage, plain(4))).g, 1, 0.002);
}

TEST(Lightmap, AnInvisiblePanelIsNeitherSeenNorCastsAShadow) {
    Stage stage = lightmapped_wall(Image{{4, 4}, glm::vec4{pi}});
    stage.add(Light{.type = LightType::directional, .intensity = pi});
    for (const AlphaMode mode : {AlphaMode::blend, AlphaMode::mask}) {
        stage.add(quad(), {.base_color = glm::vec4{0}, .emissive = glm::vec3{50}, .alpha_mode = mode},
                  {.translation = {0, 0, 1}});
    }
    EXPECT_NEAR(center(shoot(stage, plain(4))).g, 2, 0.005);
}

/// Answers both lobes with a colour and a coverage from a uniform.
struct UniformSource {
    UniformSource(const std::string& name, glm::vec4 answer)
        : buffer(gpu::create_filled_buffer(context(), "answer", answer, WGPUBufferUsage_Uniform)),
          source{.name = name, .bindings = {{name + "_answer", buffer.get()}}} {
        source.wgsl = "  @group(3) @binding(0) var<uniform> " + name + "_answer: vec4f;\n";
        for (const char* lobe : {"_diffuse", "_specular"}) {
            source.wgsl += fmt::format("fn {0}{1}(point: LitPoint) -> vec4f {{ return {0}_answer; }}\n", name, lobe);
        }
    }

    gpu::Buffer buffer;
    IndirectSource source;
};

TEST(Cascade, SourcesAnswerInOrderAndOnlyOccludedOnesAreDarkened) {
    // A matte wall and a mirror, each under an occlusion map of one half.
    Stage stage;
    for (const double x : {-1, 1}) {
        Material material = x < 0 ? matte() : metal(0);
        material.occlusion_texture = stage.add(ByteImage{{1, 1}, glm::u8vec4{0}});
        material.occlusion_strength = 0.5f;
        stage.add(quad(), material, {.translation = {x, 0, 0}});
    }
    UniformSource rays{"rays", {0.5f, 0, 0, 0.5f}};
    rays.source.is_occluded = false;
    const UniformSource probe{"probe", {0, 0.5f, 0, 0.5f}};
    RendererOptions options = plain(4);
    options.environment.color = {{0, 0, 1}};
    options.cascade = {{"rays", "probe"}, {"probe", "rays"}, {probe.source, rays.source}};
    Renderer renderer{context(), stage, options};
    const auto expect = [&](const char* view, glm::vec3 wall, glm::vec3 mirror) {
        renderer.settings().view = view;
        renderer.draw({.camera = front_camera()});
        const Image image = renderer.read_radiance();
        EXPECT_TRUE(is_near(image.at(0, 1), wall, 0.002f)) << view;
        EXPECT_TRUE(is_near(image.at(3, 1), mirror, 0.002f)) << view;
    };
    // Seen head on, specular visibility is sqrt(1.5) - 0.5; a smooth surface's lobe takes 0.004 off it.
    const float open = std::pow(1.5f, std::exp2(-1.032f)) - 0.5f;
    expect("picture", {0.5f / pi, 0.125f / pi, 0.125f}, {0.25f, 0.5f * open, 0.25f * open});
    expect("probe", {0, 0.125f / pi, 0}, {0, 0.5f * open, 0});
    expect("environment", {0, 0, 0.125f}, {0, 0, 0.25f * open});
    expect("diffuse-shares", {0.5f, 0.25f, 0.25f}, {0.5f, 0.25f, 0.25f});

    const UniformSource black{"rays", {0, 0, 0, 1}};
    renderer.bind(black.source.bindings[0]);
    expect("picture", {0, 0, 0}, {0, 0.5f * open, 0});
}

TEST(Cascade, ABlackLightmapHidesABrightSourceAndTellsTheSpecularOnes) {
    Stage stage = lightmapped_wall(Image{{2, 2}}, {.metallic = 0.5f, .roughness = 0});
    RendererOptions options = plain(4, 1);
    options.cascade.diffuse.emplace_back("bright");
    options.cascade.specular.emplace_back("bright");
    options.cascade.sources = {{.name = "bright", .wgsl = R"(
        fn bright_diffuse(point: LitPoint) -> vec4f { return vec4f(vec3f(100.0 * PI), 1.0); }
        fn bright_specular(point: LitPoint) -> vec4f { return vec4f(point.irradiance / PI, 1.0); })"}};
    EXPECT_EQ(extremes(shoot(stage, options)).second, 0);
    EXPECT_NEAR(center(shoot(stage, options, front_camera(), {.features = {.lightmap = false}})).g, 100, 0.5);
}

TEST(Cascade, MistakesAreRefusedByName) {
    Stage stage;
    stage.add(quad(), matte());
    const auto refused = [&](const Cascade& cascade, const char* words) {
        RendererOptions options = plain(4);
        options.cascade = cascade;
        const std::string message = refusal([&] { Renderer(context(), stage, options); });
        EXPECT_NE(message.find(words), std::string::npos) << message;
    };
    const UniformSource glow{"glow", glm::vec4{1}};
    refused({.diffuse = {"glow"}}, "not in cascade.sources");
    refused({.sources = {glow.source}}, "must be named in");
    refused({.diffuse = {"lightmap", "lightmap"}}, "twice");
    refused({{"a b"}, {}, {{.name = "a b"}}}, "lower-case");
    refused({{"depth"}, {}, {{.name = "depth"}}}, "of a view");
    refused({{"glow"}, {}, {{.name = "glow"}}}, "no function glow_diffuse");
    refused({{"glow"}, {}, {{"glow", glow.source.wgsl}}}, "glow_answer");
    refused({{"glow"}, {}, {{"glow", "fn glow_diffuse(point: LitPoint) -> vec4f { return typo; }"}}}, "typo");
}

}  // namespace
}  // namespace sconce::test

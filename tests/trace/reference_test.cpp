// The path tracer against closed forms and against the rasterizer.
#include <sconce/reference.hpp>

#include "render/stage.hpp"

namespace sconce::test {
namespace {

ReferenceOptions under_sky(float sky, uint32_t samples = 64, const Camera& camera = front_camera(0.5f)) {
    return {.size = {16, 16}, .camera = camera, .samples = samples, .environment = {.color = {{sky, sky, sky}}}};
}

float mean_green(const Scene& scene, const ReferenceOptions& options, LightTerm term = LightTerm::all) {
    return mean(render_reference(context(), scene, options, term)).g;
}

/// Sees only the point (0, 0, 0), from the side, so that nothing above it is in the way.
Camera pinhole(double scale = 1, glm::dvec3 at = glm::dvec3{0}) {
    return camera_at(look_at(at + scale * glm::dvec3{0, -3, 0.4}, at, 1e-3f));
}

TEST(Reference, AFurnaceRoomReachesEmissionOverOneMinusAlbedo) {
    Material wall = matte(glm::vec3{0.8f});
    wall.emissive = glm::vec3{1};
    Stage stage;
    stage.add(room(), wall);
    EXPECT_NEAR(mean_green(stage, under_sky(1000, 256, camera_at(look_at({0, 0, 0}, {1, 1, 1}, 1)))), 5, 0.05);
}

TEST(Reference, WhiteMaterialsVanishUnderAnEvenSky) {
    Material glass{.metallic = 0, .roughness = 0.1f, .transmission = 1, .double_sided = true};
    for (const Material& material :
         {matte(), metal(0), metal(0.5f), metal(1), Material{.metallic = 0, .roughness = 0.3f}, glass}) {
        Stage stage;
        stage.add(sphere(), material);
        EXPECT_NEAR(mean_green(stage, under_sky(1, 128, front_camera())), 1, 0.01) << material.roughness;
    }
}

Primitive disc() {
    Primitive fan{.positions = {{0, 0, 0}}};
    constexpr uint32_t sides = 128;
    for (uint32_t i = 0; i < sides; ++i) {
        fan.positions.emplace_back(std::cos(2 * pi * i / sides), std::sin(2 * pi * i / sides), 0);
        fan.indices.insert(fan.indices.end(), {0, i + 1, (i + 1) % sides + 1});
    }
    return fan;
}

TEST(Reference, ADiscLightGivesItsClosedFormAtAnyScaleAndPlace) {
    for (const auto& [scale, radiance] : {std::pair{1.0, 1.0f}, {0.01, 1e6f}, {100.0, 1e-4f}}) {
        const glm::dvec3 at{1e5 * (scale != 1), 0, 0};
        Stage stage;
        stage.add(quad(), matte(), {.translation = at, .scale = glm::dvec3{scale}});
        stage.add(disc(), glowing(glm::vec3{radiance}),
                  {at + glm::dvec3{0, 0, 2 * scale}, facing({0, 0, -1}), glm::dvec3{scale}});
        // L r^2 / (r^2 + h^2)
        EXPECT_NEAR(mean_green(stage, under_sky(0, 16, pinhole(scale, at))) / radiance, 0.2, 0.002) << scale;
    }
}

TEST(Reference, AnUnseenPanelGivesLightAndAOneSidedOneGivesNoneBehind) {
    Material unseen = glowing(glm::vec3{1});
    unseen.alpha_mode = AlphaMode::blend;
    unseen.base_color.a = 0;
    unseen.double_sided = true;
    Stage stage;
    stage.add(quad(), matte());
    stage.add(disc(), unseen, {.translation = {0, 0, 2}});
    EXPECT_NEAR(mean_green(stage, under_sky(0, 16, front_camera(0.01f))), 0.2, 0.002);
    stage.materials[1] = glowing(glm::vec3{1});
    EXPECT_EQ(mean_green(stage, under_sky(0, 16, pinhole())), 0);
}

TEST(Reference, APanelFlushWithTheCeilingLosesNoLight) {
    Material unseen = glowing(glm::vec3{1});
    unseen.alpha_mode = AlphaMode::blend;
    unseen.base_color.a = 0;
    Stage stage;
    stage.add(quad(), matte());
    stage.add(quad(), matte(glm::vec3{0}), {{0, 0, 1}, facing({0, 0, -1}), glm::dvec3{3}});
    stage.add(disc(), unseen, {{0, 0, 1}, facing({0, 0, -1})});
    EXPECT_NEAR(mean_green(stage, under_sky(0, 64, pinhole())), 0.5, 0.005);
}

TEST(Reference, AgreesWithTheRasterizerOnAHundredLampsAndATexturedGlossyFloor) {
    Stage stage;
    ByteImage pattern{{5, 3}};
    for (size_t i = 0; i < pattern.pixels.size(); ++i)
        pattern.pixels[i] = {40 + 13 * i, 250 - 15 * i, 128 + 60 * (i % 3), 255};
    Material floor{.metallic = 0.3f, .roughness = 0.6f, .normal_scale = 0.3f};
    floor.base_color_texture = stage.add(pattern, {.wrap_u = Wrap::mirrored_repeat});
    floor.base_color_texture->transform = {{1.7f, 0}, {0, 1.4f}, {-0.3f, 0.2f}};
    floor.normal_texture = stage.add(ByteImage{{1, 1}, {200, 90, 230, 255}});
    stage.add(quad(), floor, {.scale = {-1, 1, 1}});
    for (int i = 0; i < 100; ++i) {
        const int row = i / 10;
        const Light lamp{.type = i % 7 == 0 ? LightType::point : LightType::spot,
                         .intensity = 1.0f + float(i % 5),
                         .inner_cone_angle = 0.2f};
        stage.add(lamp, {.translation = {0.4 * (i % 10) - 1.8, 0.4 * row - 1.8, 1}});
    }
    ReferenceOptions options = under_sky(0, 256, front_camera());
    options.size = {32, 32};
    options.sun = Sun{{1, 1, 2}, 20};
    RendererOptions raster = plain(32);
    raster.sun = options.sun;
    const Image drawn = shoot(stage, raster, front_camera(), {.features = {.shadows = false}});
    EXPECT_LT(relative_error(render_reference(context(), stage, options), drawn, 4), 0.015);
}

TEST(Reference, HundredsOfTexturesKeepTheirOwnColours) {
    Stage stage;
    for (uint32_t i = 0; i < 400; ++i) {
        Material tile = glowing(glm::vec3{1});
        tile.emissive_texture = stage.add(ByteImage{{3 + i % 90, 2 + i % 70}, {i % 256, i / 2, 7, 255}});
        const uint32_t row = i / 20;
        stage.add(quad(), tile,
                  {.translation = {0.1 * (i % 20) - 0.95, 0.95 - 0.1 * row, 0}, .scale = glm::dvec3{0.05}});
    }
    ReferenceOptions options = under_sky(0, 4, front_camera());
    options.size = {20, 20};
    const ByteImage codes = to_bytes(render_reference(context(), stage, options), Encoding::srgb);
    for (uint32_t i = 0; i < 400; ++i) EXPECT_EQ(codes.pixels[i], stage.images[i].pixels[0]) << i;
}

TEST(Reference, SunlightPassesHolesGlassAndAnUnlitDome) {
    const auto light_behind = [](const std::function<void(Stage&)>& add_cover) {
        Stage stage;
        stage.add(quad(), matte(), {.scale = glm::dvec3{0.05}});
        add_cover(stage);
        ReferenceOptions options = under_sky(0, 4, pinhole());
        options.sun = Sun{{0, 0, 1}, pi};
        return mean_green(stage, options);
    };
    const auto behind = [&](const Material& material) {
        return light_behind([&](Stage& stage) { stage.add(quad(), material, {.translation = {0, 0, 2}}); });
    };
    EXPECT_EQ(behind(matte()), 0);
    EXPECT_NEAR(behind({.base_color = {1, 1, 1, 0.4f}, .alpha_mode = AlphaMode::mask}), 1, 0.005);
    EXPECT_EQ(behind({.base_color = {1, 1, 1, 0.6f}, .alpha_mode = AlphaMode::mask}), 0);
    EXPECT_NEAR(behind({.base_color = {1, 1, 1, 0.25f}, .alpha_mode = AlphaMode::blend}), 0.75, 0.005);
    // 4% is reflected.
    EXPECT_NEAR(behind({.base_color = {1, 0.5f, 1, 1}, .metallic = 0, .roughness = 0, .transmission = 1}), 0.48, 0.005);
    EXPECT_NEAR(light_behind([](Stage& stage) { stage.add(room(), {.unlit = true}, {.scale = glm::dvec3{50}}); }), 1,
                0.005);
}

TEST(Reference, ASkyWithSoftBoxesLightsAFloorByItsIntegral) {
    Image sky{{128, 64}, glm::vec4{0.1f}};
    for (uint32_t i = 0; i < 4 * 36; ++i)
        sky.at(40 * (i / 36) % 100 + 3 + i % 6, 8 + 5 * (i / 36) + i % 36 / 6) = glm::vec4{50};
    double expected = 0;
    for (uint32_t y = 0; y < 32; ++y) {
        const double ring = std::pow(std::sin(pi * (y + 1) / 64), 2) - std::pow(std::sin(pi * y / 64), 2);
        for (uint32_t x = 0; x < 128; ++x) expected += sky.at(x, y).g * ring / 128;
    }
    Stage stage;
    stage.add(quad(), matte(), {.rotation = facing({0, 1, 0})});
    ReferenceOptions options = under_sky(0, 64, camera_at(look_at({0, 1, 1}, {0, 0, 0}, 0.1f)));
    options.environment = {&sky};
    EXPECT_NEAR(mean_green(stage, options), expected, 0.01 * expected);
}

TEST(Reference, ItsTermsAddUpAndItPosesMorphs) {
    Primitive floor = quad();
    floor.targets.push_back({.positions = std::vector<glm::vec3>(4, {-10, 0, 0})});
    Stage stage;
    stage
        .add(floor, {.base_color = glm::vec4{0.5f}, .metallic = 0, .roughness = 0, .emissive = glm::vec3{2}},
             {.translation = {10, 0, 0}})
        .morph_weights = {1};
    ReferenceRenderer renderer{context(), stage, under_sky(1, 256)};
    while (renderer.advance()) EXPECT_LT(renderer.progress(), 1);
    EXPECT_NEAR(mean(renderer.read(LightTerm::emissive)).g, 2, 1e-4);
    EXPECT_NEAR(mean(renderer.read(LightTerm::specular)).g, 0.04, 0.002);
    EXPECT_NEAR(mean(renderer.read(LightTerm::diffuse)).g, 0.48, 0.002);
    EXPECT_NEAR(mean(renderer.read()).g, 2.52, 0.002);
}

TEST(Reference, RefusesBadOptionsByName) {
    EXPECT_EQ(refusal([] { render_reference(context(), {}, under_sky(1, 0)); }), "samples must be at least 1");
    EXPECT_TRUE(refusal([] { render_reference(context(), {}, {}); }).starts_with("size is 0x0"));
}

}  // namespace
}  // namespace sconce::test

#include <random>

#include "gpu/timer.hpp"
#include "stage.hpp"

namespace sconce::test {
namespace {

using glm::dvec3;

/// Of a white matte surface at `point` that faces +z, as KHR_lights_punctual defines it.
double lamp_radiance(const Light& light, dvec3 lamp, dvec3 point) {
    const double distance = glm::distance(lamp, point);
    const double window = light.range ? std::max(1 - std::pow(distance / *light.range, 4), 0.0) : 1;
    return light.intensity * window * (lamp.z - point.z) / std::pow(distance, 3) / pi;
}

/// Where the ray through a pixel's centre meets z = 0.
dvec3 floor_point(const Viewpoint& viewpoint, uint32_t x, uint32_t y, Size size) {
    const dvec3 eye = viewpoint.world[3];
    const glm::dvec2 slope = front_position(x, y, size, std::tan(viewpoint.lens.vertical_fov / 2));
    const dvec3 ray = viewpoint.world * glm::dvec4{slope, -1, 0};
    return eye - ray * (eye.z / ray.z);
}

TEST(Lights, OneCandelaFallsOffWithTheSquareOfDistance) {
    Stage stage;
    stage.add(quad(), matte(), {.scale = dvec3{4}});
    stage.add(Light{}, {.translation = {0, 0, 2}});
    const Image image = shoot(stage, plain(33), front_camera(4));
    for (uint32_t i = 0; i < image.pixels.size(); ++i) {
        const dvec3 point{front_position(i % 33, i / 33, image.size, 4), 0};
        ASSERT_NEAR(image.pixels[i].g / lamp_radiance({}, {0, 0, 2}, point), 1, 0.003) << i;
    }
}

TEST(Lights, ASpotFadesBetweenItsCones) {
    for (const float outer : {0.6f, 1.2f}) {
        const Light spot{.type = LightType::spot, .range = 6, .inner_cone_angle = 0.3f, .outer_cone_angle = outer};
        Stage stage;
        stage.add(quad(), matte(), {.scale = dvec3{3}});
        stage.add(spot, {.translation = {0, 0, 1}});
        const Image image = shoot(stage, plain(33), front_camera(3));
        for (uint32_t i = 0; i < image.pixels.size(); ++i) {
            const dvec3 point{front_position(i % 33, i / 33, image.size, 3), 0};
            const double cosine = 1 / glm::distance(point, {0, 0, 1});
            const double cone = std::clamp((cosine - std::cos(outer)) / (std::cos(0.3) - std::cos(outer)), 0.0, 1.0);
            ASSERT_NEAR(image.pixels[i].g, cone * cone * lamp_radiance(spot, {0, 0, 1}, point), 0.001) << i;
        }
    }
}

TEST(Lights, SunlightOnChromeIsNotClipped) {
    // A mirror ball of radius 1 sends E / 4 candela in every direction, all from one glint.
    constexpr float lux = 100'000, half_width = 0.06f;
    Stage stage;
    stage.add(sphere(64), metal(0));
    RendererOptions options = plain(129);
    options.sun = Sun{{0, 0, 1}, lux};
    const Image image = shoot(stage, options, front_camera(half_width));
    EXPECT_NEAR(mean(image).g * 4 * half_width * half_width / (lux / 4), 1, 0.02);
    EXPECT_GT(center(image).g, 5e8);
}

TEST(Lights, ACandleIsRightInARoomThatTheSunDoesNotEnter) {
    Stage stage;
    stage.add(room(), matte(), {.scale = dvec3{6}});
    stage.add(Light{});
    RendererOptions options = plain(9);
    options.sun = Sun{{1, 2, 3}, 100'000};
    const Image image = shoot(stage, options, camera_at(look_at({0, 0, 0}, {0, 0, -1}, 1)));
    EXPECT_NEAR(center(image).g * 36 * pi, 1, 0.003);
}

TEST(Lights, FiveHundredAllShine) {
    std::mt19937 random{2};
    std::uniform_real_distribution<float> unit;
    Stage stage;
    stage.add(quad(), matte(), {.scale = dvec3{200}});
    for (int i = 0; i < 500; ++i) {
        // Half of them crowd one cluster.
        const float spread = i % 2 == 0 ? 20 : 0.2f;
        const float range = 2 + 3 * unit(random);
        stage.add(
            Light{.intensity = 0.5f + unit(random), .range = i % 50 == 0 ? std::nullopt : std::optional{range}},
            {.translation = {spread * (unit(random) - 0.5), spread * (unit(random) - 0.5), 1 + unit(random) / 2}});
    }
    RendererOptions options = plain(40);
    options.shadow_atlas_size = 2048;
    const Viewpoint viewpoint = look_at({3, -9, 7}, {0, 0, 0}, 0.8f);
    Renderer renderer{context(), stage, options};
    renderer.draw({.camera = camera_at(viewpoint)});
    EXPECT_TRUE(renderer.notices().empty());

    const Image image = renderer.read_radiance();
    for (uint32_t i = 0; i < image.pixels.size(); ++i) {
        const dvec3 point = floor_point(viewpoint, i % 40, i / 40, image.size);
        double expected = 0;
        for (const Node& node : stage.nodes) {
            if (node.light) expected += lamp_radiance(stage.lights[*node.light], node.transform.translation, point);
        }
        ASSERT_NEAR(image.pixels[i].g / expected, 1, 0.003) << i;
    }
}

/// The brightest corner of `room()`, from its middle.
float light_in_corners(const Stage& stage, bool shadows) {
    RendererOptions options = plain(32);
    options.shadow_atlas_size = 2048;
    Renderer renderer{context(), stage, options};
    renderer.settings().features.shadows = shadows;
    float brightest = 0;
    for (const dvec3 corner : {dvec3{1, 1, 1}, {-1, -1, 1}, {1, -1, -1}, {-1, 1, -1}}) {
        for (const float fov : {2.0f, 0.1f}) {
            renderer.draw({.camera = camera_at(look_at({0, 0, 0}, corner, fov))});
            brightest = std::max(brightest, mean(renderer.read_radiance()).g);
        }
    }
    return brightest;
}

TEST(Shadows, SunsStayOutsideASealedRoomOfOneSidedWalls) {
    Stage stage;
    stage.add(room(), matte());
    for (const dvec3 sun : {dvec3{1, 2, 3}, {-1, 5, 0.3}, {2, -1, -2}, {0, 1, 0}}) {
        stage.add(Light{.type = LightType::directional}, {.rotation = facing(sun)});
    }
    // A hairline remains where walls of no thickness meet.
    EXPECT_LT(light_in_corners(stage, true), 0.005 * light_in_corners(stage, false));
    stage.add(room(), matte(), {.scale = dvec3{1.03}});
    EXPECT_EQ(light_in_corners(stage, true), 0);
}

TEST(Shadows, FiveHundredLampsStayOutsideAWallOfNoThickness) {
    std::mt19937 random{3};
    std::normal_distribution<double> gauss;
    std::uniform_real_distribution<double> exponent{-2, 0.5};
    Stage stage;
    stage.add(room(), matte());
    for (int i = 0; i < 500; ++i) {
        // From 1 cm to 3 m outside.
        const dvec3 direction{gauss(random), gauss(random), gauss(random)};
        const dvec3 on_wall =
            direction / std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
        stage.add(Light{.type = i % 4 == 0 ? LightType::spot : LightType::point},
                  {on_wall * (1 + std::pow(10, exponent(random))), facing(direction)});
    }
    EXPECT_LT(light_in_corners(stage, true), 0.0005 * light_in_corners(stage, false));
}

TEST(Shadows, LieWhereGeometrySaysWithAFilteredEdge) {
    // In both lights, the shadow of the blocker starts at x = 0.
    for (const bool is_sun : {true, false}) {
        Stage stage;
        stage.add(quad(), matte(), {.scale = dvec3{2}});
        stage.add(quad(), matte(), {.translation = {1.5, 0, 1}, .scale = dvec3{0.5}});
        stage.add(Light{.type = is_sun ? LightType::directional : LightType::point}, {{3, 0, 3}, facing({1, 0, 1})});
        const Camera camera = front_camera(0.05f);
        const Image lit = shoot(stage, plain(100), camera, {.features = {.shadows = false}});
        RendererOptions options = plain(100);
        options.shadow_atlas_size = 2048;
        const Image shaded = shoot(stage, options, camera);
        float shadow_width = 0;
        int penumbra = 0;
        for (uint32_t x = 0; x < 100; ++x) {
            const float visible = shaded.at(x, 50).g / lit.at(x, 50).g;
            shadow_width += (1 - visible) * 0.001f;
            penumbra += visible > 0.02f && visible < 0.98f;
        }
        EXPECT_EQ(shaded.at(0, 50), lit.at(0, 50));
        EXPECT_EQ(shaded.at(99, 50).g, 0);
        EXPECT_NEAR(shadow_width, 0.05, is_sun ? 0.01 : 0.03);
        EXPECT_GE(penumbra, 3);
    }
}

TEST(Shadows, ABallAndAGrazedFloorDoNotShadeThemselves) {
    for (const Primitive& shape : {quad(), sphere()}) {
        for (const LightType type : {LightType::directional, LightType::point}) {
            Stage stage;
            stage.add(shape, matte());
            stage.add(Light{.type = type, .intensity = type == LightType::point ? 9.0f : 1.0f},
                      {{3, 2, 0.4}, facing({3, 2, 0.4})});
            const Image lit = shoot(stage, plain(64), front_camera(), {.features = {.shadows = false}});
            EXPECT_LT(largest_difference(shoot(stage, plain(64)), lit), 0.01 * extremes(lit).second);
        }
    }
}

TEST(Shadows, PassThroughHolesAndGlass) {
    Stage stage;
    stage.add(quad(), matte());
    ByteImage holes{{2, 1}, glm::u8vec4{255}};
    holes.at(0, 0).a = 0;
    Material leaf{.alpha_mode = AlphaMode::mask, .base_color_texture = stage.add(holes, {Filter::nearest})};
    stage.add(quad(), leaf, {.translation = {3, 0, 3}});
    stage.add(quad(), {.metallic = 0, .transmission = 1}, {.translation = {2, 0, 2}});
    RendererOptions options = plain(10);
    options.sun = Sun{{1, 0, 1}, pi * std::numbers::sqrt2_v<float>};
    const Image image = shoot(stage, options);
    EXPECT_NEAR(image.at(2, 5).g, 1, 0.003);
    EXPECT_EQ(image.at(7, 5).g, 0);
}

TEST(Shadows, AreRedrawnOnlyWhenSomethingInThemMoves) {
    Stage stage;
    stage.add(quad(), matte());
    stage.add(sphere(8), matte(), {.scale = dvec3{0.2}});
    stage.add(Light{}, {.translation = {0.5, 0, 2}});
    stage.add(Light{.type = LightType::spot});
    stage.animate(1, AnimatedProperty::translation, {-0.5f, 0, 0.5f}, {0.3f, 0.2f, 0.5f});
    stage.animate(3, AnimatedProperty::translation, {0, -1, 2}, {0, 0, 2});
    Renderer renderer{context(), stage, plain(32)};
    gpu::Timer timer{context()};
    const auto draws_shadows = [&](double seconds) {
        renderer.draw({.camera = front_camera(), .time_seconds = seconds});
        return std::ranges::count(timer.collect(), "shadows", &gpu::PassTime::label) > 0;
    };
    EXPECT_TRUE(draws_shadows(0));
    EXPECT_FALSE(draws_shadows(0));
    renderer.settings().features.shadows = false;
    EXPECT_FALSE(draws_shadows(1));
    renderer.settings().features.shadows = true;
    EXPECT_TRUE(draws_shadows(1));

    Renderer fresh{context(), stage, plain(32)};
    fresh.draw({.camera = front_camera(), .time_seconds = 1});
    EXPECT_EQ(renderer.read_radiance(), fresh.read_radiance());
}

TEST(Shadows, PatchedMapsEqualFreshOnes) {
    std::mt19937 random{4};
    std::uniform_real_distribution<float> place{-1, 1};
    Stage stage;
    stage.add(quad(), matte(), {.scale = dvec3{2}});
    stage.add(quad(), matte(), {.translation = {0, 0, 2}, .scale = dvec3{0.01}});
    for (Index i = 2; i < 22; ++i) {
        const auto somewhere = [&] { return std::vector{place(random), place(random), 0.6f + place(random) / 4}; };
        const std::vector<float> start = somewhere();
        stage.add(sphere(4), matte(), {.translation = {start[0], start[1], start[2]}, .scale = dvec3{0.1}});
        if (i % 10 == 0) stage.animate(i, AnimatedProperty::translation, start, somewhere());
    }
    stage.add(Light{}, {.translation = {0.3, 0, 1.2}});
    stage.add(Light{.type = LightType::directional}, {.rotation = facing({1, 1, 3})});
    Renderer patched{context(), stage, plain(64)}, fresh{context(), stage, plain(64)};
    for (int frame = 0; frame <= 8; ++frame) patched.draw({.camera = front_camera(), .time_seconds = frame / 8.0});
    fresh.draw({.camera = front_camera(), .time_seconds = 1});
    EXPECT_EQ(patched.read_radiance(), fresh.read_radiance());
}

TEST(Shadows, AGlowingBulbLetsOutItsLightAndADarkShellDoesNot) {
    for (const float glow : {1, 0}) {
        Stage stage;
        stage.add(quad(), matte());
        stage.add(sphere(8), glowing(glm::vec3{glow}), {.translation = {3, 0, 4}, .scale = dvec3{0.1}});
        stage.add(Light{}, {.translation = {3, 0, 4}});
        EXPECT_NEAR(center(shoot(stage, plain(9))).g / lamp_radiance({}, {3, 0, 4}, {}), glow, 0.003);
    }
}

TEST(Shadows, AFullAtlasIsNoticed) {
    Stage stage;
    for (int i = 0; i < 3; ++i) stage.add(Light{});
    RendererOptions options = plain(4);
    options.shadow_atlas_size = 128;
    EXPECT_EQ(Renderer(context(), stage, options).notices(),
              std::vector<std::string>{"the faintest 1 of 3 lights cast no shadows, as the shadow atlas is full"});
}

}  // namespace
}  // namespace sconce::test

#include "stage.hpp"

namespace sconce::test {
namespace {

/// White balls in a 4x4 grid from -4 to 4: roughness grows to the right, and metalness upwards.
Stage white_balls(float least_roughness) {
    Stage stage;
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < 4; ++x) {
            const Material material{.metallic = y / 3.0f, .roughness = std::lerp(least_roughness, 1.0f, x / 3.0f)};
            stage.add(sphere(12), material, {.translation = {2 * x - 3, 2 * y - 3, 0}});
        }
    }
    return stage;
}

Image wall_in_sun(const Stage& stage, glm::vec3 towards_sun, float lux = pi) {
    RendererOptions options = plain(9);
    options.sun = Sun{{towards_sun.x, towards_sun.y, towards_sun.z}, lux};
    return shoot(stage, options);
}

Stage wall_of(const Material& material) {
    Stage stage;
    stage.add(quad(), material);
    return stage;
}

TEST(Furnace, WhiteBallsVanishUnderAUniformSky) {
    const auto [least, most] = extremes(shoot(white_balls(0), plain(96, 1), front_camera(4)));
    EXPECT_NEAR(least, 1, 0.003);
    EXPECT_NEAR(most, 1, 0.003);
}

// The sky's answer comes from a table. This one integrates the BRDF itself, so the two check each other.
TEST(Furnace, LightsFromAllDirectionsAreAllReflected) {
    constexpr int count = 600;
    Stage stage = white_balls(0.5f);
    for (int i = 0; i < count; ++i) {
        const double z = 1 - (2 * i + 1.0) / count, angle = i * 2.399963229728653, radius = std::sqrt(1 - z * z);
        stage.add(Light{.type = LightType::directional, .intensity = 4 * pi / count},
                  {.rotation = facing({radius * std::cos(angle), radius * std::sin(angle), z})});
    }
    const Image image = shoot(stage, plain(64), front_camera(4), {.features = {.shadows = false}});
    for (uint32_t y = 0; y < 64; ++y) {
        for (uint32_t x = 0; x < 64; ++x) {
            if (glm::length(front_position(x % 16, y % 16, {16, 16})) > 0.8f) continue;
            ASSERT_NEAR(image.at(x, y).g, 1, 0.03) << x << ", " << y;
        }
    }
}

TEST(Shading, MatteFollowsLambert) {
    const glm::vec3 albedo{0.8f, 0.5f, 0.2f};
    EXPECT_TRUE(is_near(center(wall_in_sun(wall_of(matte(albedo)), {3, 0, 4})), albedo * 0.8f, 0.002f));
    EXPECT_EQ(extremes(wall_in_sun(wall_of(matte(albedo)), {3, 0, -4})).second, 0);
}

TEST(Shading, HighlightFollowsIorAndSpecular) {
    // Head on, L = E F0 / (4 pi alpha^2).
    Material black{.base_color = {0, 0, 0, 1}, .metallic = 0, .roughness = 0.4f};
    const float peak = 1 / (4 * std::pow(0.4f, 4.0f));
    EXPECT_TRUE(is_near(center(wall_in_sun(wall_of(black), {0, 0, 1})) / peak, glm::vec3{0.04f}, 0.0005f));
    black.ior = 2;
    black.specular = 0.5f;
    black.specular_color = {1, 0.5f, 0};
    EXPECT_TRUE(is_near(center(wall_in_sun(wall_of(black), {0, 0, 1})) / peak, black.specular_color / 18.0f, 0.0005f));
}

TEST(Shading, NormalMapTiltsTheSurfaceWithOrWithoutTangents) {
    for (const bool has_tangents : {false, true}) {
        for (const double mirror : {1, -1}) {
            Stage stage;
            Material material = matte();
            material.normal_texture = stage.add(ByteImage{{1, 1}, {189, 173, 230, 255}});
            Primitive wall = quad();
            if (has_tangents) wall.tangents.assign(4, {1, 0, 0, 1});
            stage.add(wall, material, {.scale = {mirror, 1, 1}});

            const glm::vec3 normal = glm::normalize(glm::vec3{123 * mirror, 91, 205});
            const glm::vec3 sun = glm::normalize(glm::vec3{1, 2, 3});
            EXPECT_NEAR(center(wall_in_sun(stage, sun)).g, glm::dot(normal, sun), 0.003) << has_tangents << mirror;
        }
    }
}

TEST(Shading, OcclusionDarkensOnlyIndirectLight) {
    Stage stage;
    Material material = matte();
    material.occlusion_texture = stage.add(ByteImage{{1, 1}, {51, 255, 255, 255}});
    material.occlusion_strength = 0.5f;
    stage.add(quad(), material);
    EXPECT_NEAR(center(shoot(stage, plain(9, 1))).g, 0.6, 0.002);
    EXPECT_NEAR(center(wall_in_sun(stage, {0, 0, 1})).g, 1, 0.002);
}

TEST(Shading, EmissionIsItsFactorTimesItsSrgbTexture) {
    Stage stage;
    Material material = glowing({1, 1, 5000});
    material.emissive_texture = stage.add(ByteImage{{1, 1}, {255, 128, 255, 255}});
    stage.add(quad(), material);
    const glm::vec3 radiance = center(shoot(stage, plain(9)));
    EXPECT_EQ(radiance.r, 1);
    EXPECT_NEAR(radiance.g, 0.2159, 0.002);
    EXPECT_NEAR(radiance.b, 5000, 4);
}

TEST(Shading, UnlitShowsBaseColorTimesVertexColor) {
    Primitive wall = quad();
    wall.colors.assign(4, {1, 0.5f, 0.01f, 1});
    Stage stage;
    stage.add(wall, {.base_color = {0.5f, 1, 1, 1}, .unlit = true});
    EXPECT_TRUE(is_near(center(wall_in_sun(stage, {0, 0, 1}, 50)), {0.5f, 0.5f, 0.01f}, 0.003f));
}

TEST(Shading, BackFacesAreCulledUnlessDoubleSided) {
    Stage stage;
    stage.add(quad(), matte(), {.rotation = facing({0, 0, -1})});
    EXPECT_EQ(center(wall_in_sun(stage, {0, 0, 1})).g, 0);
    stage.materials[0].double_sided = true;
    EXPECT_NEAR(center(wall_in_sun(stage, {0, 0, 1})).g, 1, 0.002);
}

TEST(Shading, NormalsThatFaceTheEyeOrAwayOrNowhereStayFinite) {
    for (const glm::vec3 normal : {glm::vec3{0, 0, 1.001f}, {0, 0, -1}, {0, 0, 0}}) {
        Primitive wall = quad();
        wall.normals.assign(4, normal);
        Stage stage;
        stage.add(wall, metal(0));
        RendererOptions options = plain(9, 1);
        options.sun = Sun{{0, 0, 1}};
        const auto [least, most] = extremes(shoot(stage, options));
        EXPECT_GE(least, 0.99);
        EXPECT_LT(most, 1e5);
    }
}

TEST(Shading, TermsSumToThePicture) {
    Stage stage;
    stage.add(sphere(),
              {.base_color = {0.8f, 0.4f, 0.2f, 1}, .metallic = 0.3f, .roughness = 0.5f, .emissive = {0, 0, 1}});
    RendererOptions options = plain(16, 0.5f);
    options.sun = Sun{{1, 1, 2}, 2};
    const auto term = [&](const char* view) { return mean(shoot(stage, options, front_camera(0.5f), {.view = view})); };
    const glm::vec3 reflected = term("picture") - glm::vec3{0, 0, 1};
    EXPECT_TRUE(is_near(term("diffuse") + term("specular"), reflected, 0.003f));
    EXPECT_TRUE(is_near(term("direct") + term("indirect"), reflected, 0.003f));
    EXPECT_TRUE(is_near(term("emissive"), {0, 0, 1}, 0));
    EXPECT_TRUE(is_near(term("albedo"), {0.8f, 0.4f, 0.2f}, 0.001f));
}

}  // namespace
}  // namespace sconce::test

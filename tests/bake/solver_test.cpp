// Baked light against closed forms, and the job around it.
#include <sconce/bake.hpp>
#include <sconce/reference.hpp>

#include "render/stage.hpp"

namespace sconce::test {
namespace {

BakeOptions lightmaps_under(float sky, uint32_t atlas = 64) {
    return {.atlas = {.atlas = atlas},
            .environment = {.color = {{sky, sky, sky}}},
            .probe_grid = false,
            .reflection_probes = false};
}

/// The texels that triangles touch.
Image covered(const Image& page) {
    Image texels;
    std::ranges::copy_if(page.pixels, std::back_inserter(texels.pixels), [](glm::vec4 texel) { return texel.a == 1; });
    texels.size = {uint32_t(texels.pixels.size()), 1};
    return texels;
}

/// Irradiance over pi, as a white surface shows it.
Image seen(const Scene& baked, const Camera& camera, uint32_t side = 16) {
    return shoot(baked, plain(side), camera, {.view = "diffuse"});
}

Stage furnace(float albedo) {
    Material wall = matte(glm::vec3{albedo});
    wall.emissive = glm::vec3{1};
    Stage stage;
    stage.add(room(), wall);
    return stage;
}

TEST(Solver, BouncesNeitherGainNorLoseLight) {
    for (const LightmapSolver& solver : {radiosity_solver(), path_solver()}) {
        for (const float albedo : {0.5f, 0.9f}) {
            BakeOptions options = lightmaps_under(1000);
            options.solver = solver;
            const float expected = pi / (1 - albedo);
            const Scene baked = bake(context(), furnace(albedo), options).scene;
            EXPECT_NEAR(mean(covered(baked.lightmap_images[0])).g, expected, 0.01 * expected) << solver.name;
        }
    }
}

TEST(Solver, NoSkyComesThroughOneSidedWalls) {
    Stage stage;
    stage.add(room(), matte(), {.translation = {1e5, 0, 0}, .rotation = facing({1, 2, 3})});
    BakeOptions options = lightmaps_under(1000);
    options.sun = Sun{{3, 2, 1}, 1e5};
    options.lights = LightMode::baked;
    EXPECT_EQ(extremes(bake(context(), stage, options).scene.lightmap_images[0]).second, 0);
}

TEST(Solver, VerticesFarFromTheirPivotBakeLikeAnyOthers) {
    Stage stage = furnace(0.5f);
    for (glm::vec3& position : stage.meshes[0].primitives[0].positions) position = 1.3f * position + 1000.1f;
    stage.nodes[0].transform.translation = glm::dvec3{0.123456789};
    EXPECT_GT(extremes(covered(bake(context(), stage, lightmaps_under(0)).scene.lightmap_images[0])).first, 1.5 * pi);
}

TEST(Solver, ALampInTheCeilingsPlaneKeepsItsLight) {
    Stage stage;
    stage.add(quad(), matte(), {.scale = glm::dvec3{0.1}});
    stage.add(quad(), matte(glm::vec3{0}), {{0, 0, 1}, facing({0, 0, -1}), glm::dvec3{3}}).settings.role =
        MeshRole::occluder;
    stage.add(Light{.intensity = 1}, {.translation = {1, 0, 1}}).settings.mode = LightMode::baked;
    EXPECT_NEAR(mean(covered(bake(context(), stage, lightmaps_under(0, 16)).scene.lightmap_images[0])).g,
                std::pow(2, -1.5), 0.005);
}

TEST(Solver, APanelLightGivesItsClosedForm) {
    Stage stage;
    stage.add(quad(), matte(), {.scale = glm::dvec3{0.01}});
    stage.add(quad(), glowing(glm::vec3{1}), {{0, 0, 1}, facing({0, 0, -1})}).settings.role = MeshRole::occluder;
    // Lambert's formula for a square of half-side 1 at height 1.
    const float expected = 4 * std::atan(1 / std::sqrt(2.0f)) / std::sqrt(2.0f);
    const Scene baked = bake(context(), stage, lightmaps_under(0, 32)).scene;
    EXPECT_NEAR(mean(covered(baked.lightmap_images[0])).g, expected, 0.01 * expected);
    EXPECT_TRUE(baked.nodes[1].lightmaps.empty());
}

TEST(Solver, EachSideOfAThinSheetHasItsOwnLight) {
    Material sheet = matte();
    sheet.double_sided = true;
    Stage stage;
    stage.add(quad(), sheet);
    BakeOptions options = lightmaps_under(0, 16);
    options.sun = Sun{{0, 0, -1}, pi};
    options.lights = LightMode::baked;
    const Scene baked = bake(context(), stage, options).scene;
    EXPECT_NEAR(center(seen(baked, camera_at(look_at({0, 0, -3}, {0, 0, 0}, 0.2f)))).g, 1, 0.01);
    EXPECT_EQ(center(seen(baked, camera_at(look_at({0, 0, 3}, {0, 0, 0}, 0.2f)))).g, 0);
}

TEST(Solver, EachModeOfALampIsCountedOnce) {
    const Camera camera = camera_at(look_at({0, 0, 0.9}, {0, -0.5, -1}, 1.2f));
    const auto lit_room = [](LightMode mode) {
        Stage stage;
        stage.add(room(), matte(glm::vec3{0.6f}));
        stage.add(Light{.intensity = 1}, {.translation = {0.2, 0.3, 0}}).settings.mode = mode;
        return stage;
    };
    const ReferenceOptions reference{.size = {16, 16}, .camera = camera, .samples = 64};
    const Image expected = render_reference(context(), lit_room(LightMode::automatic), reference);
    for (const LightMode mode : {LightMode::baked, LightMode::indirect}) {
        const Scene baked = bake(context(), lit_room(mode), lightmaps_under(0)).scene;
        EXPECT_LT(relative_error(seen(baked, camera), expected), 0.02);
    }
    const Scene baked = bake(context(), lit_room(LightMode::realtime), lightmaps_under(0)).scene;
    EXPECT_EQ(extremes(baked.lightmap_images[0]).second, 0);
}

TEST(Solver, ARowOfEqualLampsIsBakedAndTheStrongestStayRealTime) {
    Stage stage;
    stage.add(quad(), matte());
    for (int i = 0; i < 100; ++i) {
        const int row = i / 10;
        stage.add(Light{.type = LightType::spot, .intensity = i == 7 ? 1000.0f : 1.0f},
                  {.translation = {0.2 * (i % 10) - 0.9, 0.2 * row - 0.9, 1}});
    }
    Scene baked = bake(context(), stage, lightmaps_under(0)).scene;
    EXPECT_EQ(baked.nodes[8].baked_mode, LightMode::indirect);
    EXPECT_EQ(std::ranges::count(baked.nodes, LightMode::baked, &Node::baked_mode), 99);

    baked.nodes[8].light.reset();
    stage.nodes[8].light.reset();
    const Image direct = shoot(stage, plain(32), front_camera(), {.features = {.shadows = false}});
    EXPECT_LT(relative_error(seen(baked, front_camera(), 32), direct, 1), 0.05);
}

TEST(Solver, ABakedLampCastsASoftShadowOfItsOwnSize) {
    const auto half_lit_pixels = [](std::optional<float> radius) {
        Stage stage;
        stage.add(quad(), matte(), {.scale = glm::dvec3{0.2}});
        stage.add(quad(), matte(glm::vec3{0}), {{1, 0, 1}, facing({0, 0, -1})}).settings.role = MeshRole::occluder;
        stage.add(Light{.intensity = 4 * pi}, {.translation = {0, 0, 2}}).settings = {LightMode::baked, {}, 1, radius};
        const Image image = seen(bake(context(), stage, lightmaps_under(0)).scene, front_camera(0.2f), 40);
        return std::count_if(&image.at(0, 20), &image.at(0, 21), [](glm::vec4 p) { return p.g > 0.1f && p.g < 0.9f; });
    };
    // Between those levels lie 69% of a disc's diameter, and a pixel is 1 cm.
    EXPECT_NEAR(half_lit_pixels(0.1f), 14, 2);
    EXPECT_LE(half_lit_pixels(0), 2);
    EXPECT_GT(half_lit_pixels(std::nullopt), 2);
}

TEST(Solver, ACoarseSmoothColumnBesideAWallHasNoFacetsOrBlobs) {
    Primitive column;
    for (uint32_t i = 0; i < 16; ++i) {
        const uint32_t side = i / 2;
        const float angle = 2 * pi * (float(side) + 0.5f) / 8;
        column.normals.emplace_back(std::sin(angle), 0, std::cos(angle));
        column.positions.push_back(column.normals.back() + glm::vec3{0, i % 2 == 0 ? -1 : 1, 0});
        if (i % 2 == 0)
            column.indices.insert(column.indices.end(), {i, (i + 2) % 16, i + 1, i + 1, (i + 2) % 16, (i + 3) % 16});
    }
    Stage stage;
    stage.add(column, matte());
    BakeOptions options = lightmaps_under(0, 128);
    options.sun = Sun{{1, 0, 0.25f}, pi};
    options.lights = LightMode::baked;
    RendererOptions unshadowed = plain(64);
    unshadowed.sun = options.sun;
    const Camera camera = front_camera(0.9f);
    const Image smooth = shoot(stage, unshadowed, camera, {.features = {.shadows = false}});
    EXPECT_LT(largest_difference(seen(bake(context(), stage, options).scene, camera, 64), smooth), 0.06);

    // The smooth surface would lie inside this wall, 1 cm from the front facet, which lights it.
    const Transform wall{{0, 0, std::cos(pi / 8) + 0.01}, facing({0, 0, -1}), glm::dvec3{9}};
    stage.add(quad(), glowing(glm::vec3{1}), wall).settings.role = MeshRole::occluder;
    stage.materials[0] = matte(glm::vec3{0.1f});
    const Scene baked = bake(context(), stage, lightmaps_under(0, 128)).scene;
    EXPECT_GT(extremes(seen(baked, front_camera(0.35f))).first, 0.085);
}

TEST(Solver, ADirectionalBakePointsAtTheLight) {
    Stage stage;
    stage.add(quad(), matte());
    BakeOptions options = lightmaps_under(0, 16);
    options.sun = Sun{{3, 0, 4}, 1};
    options.lights = LightMode::baked;
    options.directional = true;
    const Scene baked = bake(context(), stage, options).scene;
    const Image directions = to_image(baked.images[baked.nodes[0].lightmaps[0]->direction->image], Encoding::linear);
    EXPECT_TRUE(is_near(2.0f * center(directions) - 1.0f, {0.6f, 0, 0.8f}, 0.01f));
}

TEST(Solver, AHostsOwnSolverIsPluggedIn) {
    BakeOptions options = lightmaps_under(0, 32);
    options.solver = {"height", R"(
        fn solve(receiver: Receiver) -> Arrivals {
            var arrivals: Arrivals;
            arrivals.distance = FAR;
            arrivals.gathered = vec3f(first_surface(Ray(receiver.position, receiver.normal, FAR)).distance);
            return arrivals;
        })"};
    Stage stage;
    stage.add(room(), matte());
    EXPECT_NEAR(mean(covered(bake(context(), stage, options).scene.lightmap_images[0])).g, 2 * pi, 0.01);
}

TEST(Baker, LeavesMovingMeshesOutUnlessTheirRoleSaysOtherwise) {
    Stage stage;
    stage.add(quad(), matte());
    stage.add(quad(), matte(glm::vec3{0}), {.translation = {0, 0, 0.1}});
    stage.animate(1, AnimatedProperty::translation, {0, 0, 0.1f}, {5, 0, 0.1f});
    Scene baked = bake(context(), stage, lightmaps_under(1, 32)).scene;
    EXPECT_TRUE(baked.nodes[1].lightmaps.empty());
    EXPECT_NEAR(extremes(covered(baked.lightmap_images[0])).first, pi, 0.01);

    stage.nodes[1].settings.role = MeshRole::lightmapped;
    baked = bake(context(), stage, lightmaps_under(1, 32)).scene;
    EXPECT_EQ(baked.nodes[1].lightmaps.size(), 1);
    EXPECT_LT(extremes(covered(baked.lightmap_images[0])).first, 1);
}

TEST(Baker, AnUnlitLightmappedSurfaceGetsItsDirectLightBaked) {
    Stage stage;
    stage.add(quad(), {.unlit = true}).settings.role = MeshRole::lightmapped;
    BakeOptions options = lightmaps_under(0, 16);
    options.sun = Sun{{0, 0, 1}, pi};
    EXPECT_NEAR(center(shoot(bake(context(), stage, options).scene, plain(8))).g, 1, 0.01);
}

TEST(Baker, BakingAgainReplacesTheLightAndKeepsTheSky) {
    Stage stage;
    stage.add(quad(), matte());
    const Scene first = bake(context(), stage, lightmaps_under(2, 16)).scene;
    BakeOptions options = lightmaps_under(0, 16);
    options.environment = {};
    const BakeResult second = bake(context(), first, options);
    EXPECT_TRUE(second.atlas.kept);
    ASSERT_EQ(second.scene.lightmap_images.size(), 1);
    EXPECT_NEAR(mean(covered(second.scene.lightmap_images[0])).g, 2 * pi, 0.01);
}

TEST(Baker, PreviewsAndSlicesLeaveTheResultAlone) {
    Baker baker{context(), furnace(0.5f), lightmaps_under(0)};
    float progress = 0;
    int lit_previews = 0;
    while (baker.advance()) {
        EXPECT_GE(baker.progress(), std::exchange(progress, baker.progress()));
        lit_previews += !baker.preview().lightmap_images.empty();
    }
    EXPECT_EQ(baker.progress(), 1);
    EXPECT_GT(lit_previews, 2);
    EXPECT_TRUE(std::move(baker).finish().scene.lightmap_images ==
                bake(context(), furnace(0.5f), lightmaps_under(0)).scene.lightmap_images);
}

TEST(Baker, AHugeBakeAdvancesInSmallStepsAndCanBeCancelled) {
    BakeOptions options = lightmaps_under(0, 256);
    options.samples = 1 << 20;
    Baker baker{context(), furnace(0.5f), options};
    for (int i = 0; i < 20; ++i) EXPECT_TRUE(baker.advance());
    EXPECT_EQ(baker.activity(), "lightmaps");
    EXPECT_LT(baker.progress(), 0.1);
}

TEST(Baker, RefusesBadOptionsByNameAndTakesAnEmptyScene) {
    EXPECT_TRUE(refusal([] { bake(context(), {}, {.samples = 0}); }).starts_with("samples is 0"));
    EXPECT_TRUE(refusal([] { bake(context(), {}, {.atlas = {.atlas = 16384}}); }).starts_with("atlas is 16384"));
    EXPECT_TRUE(bake(context(), {}).scene.lightmap_images.empty());
}

}  // namespace
}  // namespace sconce::test

#include <sconce/io.hpp>

#include "stage.hpp"
#include "support/data.hpp"

namespace sconce::test {
namespace {

using glm::dvec3;

/// A floor, balls, a sun and a lamp, all scaled about the origin and then moved.
Image still_life(double scale, dvec3 offset) {
    Stage stage;
    stage.nodes.push_back({.transform = {.translation = offset, .scale = dvec3{scale}}});
    stage.add(quad(), matte(), {.rotation = facing({0, 1, 0}), .scale = dvec3{3}});
    stage.add(sphere(), metal(0.3f), {.translation = {-1, 0.5, 0}, .scale = dvec3{0.5}});
    stage.add(sphere(), {.base_color = {1, 0, 0, 1}, .metallic = 0},
              {.translation = {0.7, 0.3, 1}, .scale = dvec3{0.3}});
    stage.add(Light{.type = LightType::directional}, {.rotation = facing({2, 2, 1})});
    stage.add(Light{.intensity = float(3 * scale * scale), .range = float(5 * scale)}, {.translation = {0, 1.5, -1}});
    for (size_t i = 1; i < stage.nodes.size(); ++i) stage.nodes[i].parent = 0;
    return shoot(stage, plain(64, 0.1f), camera_at(look_at(offset + scale * dvec3{1, 3, 4}, offset, 0.8f)));
}

TEST(Scenes, ScalingOrMovingChangesNothing) {
    const Image reference = still_life(1, {0, 0, 0});
    EXPECT_LT(relative_error(still_life(100, {0, 0, 0}), reference, 1), 0.001);
    EXPECT_LT(relative_error(still_life(0.01, {0, 0, 0}), reference, 1), 0.001);
    EXPECT_LT(relative_error(still_life(1, {1e5, -1e5, 1e5}), reference, 1), 0.001);
}

TEST(Scenes, TenThousandNodesEachLightTheirPixel) {
    constexpr uint32_t side = 100;
    Stage stage;
    for (const float level : {1, 2, 3}) stage.add(quad(), glowing(glm::vec3{level})).mesh.reset();
    for (uint32_t i = 0; i < side * side; ++i) {
        const dvec3 place{front_position(i % side, i / side, {side, side}), 0};
        const dvec3 scale = dvec3{i % 7 == 0 ? -1 : 1, 1, 1} / double{side};
        stage.nodes.push_back({.transform = {.translation = place, .scale = scale}, .mesh = i % 3});
    }
    const Image all = shoot(stage, plain(side));
    for (uint32_t i = 0; i < side * side; ++i) ASSERT_EQ(all.pixels[i].g, 1 + i % 3) << i;
    // Culling leaves those at the edge of a narrower view.
    const Image part = shoot(stage, plain(10), front_camera(0.1f));
    for (uint32_t i = 0; i < 100; ++i) ASSERT_EQ(part.pixels[i], all.at(45 + i % 10, 45 + i / 10)) << i;
}

TEST(Scenes, LinesAndPointsWithoutNormalsAreUnlit) {
    Stage stage;
    stage.add({.topology = Topology::lines, .indices = {0, 1}, .positions = {{-2, 0, 0}, {2, 0, 0}}}, matte({1, 0, 0}));
    stage.add({.topology = Topology::points, .indices = {0}, .positions = {{0, 0.8f, 0}}}, matte({0, 1, 0}));
    EXPECT_TRUE(is_near(mean(shoot(stage, plain(5))) * 25.0f, {5, 1, 0}, 1e-4f));
}

TEST(Scenes, EverySampleFileShowsSomething) {
    SKIP_WITHOUT_DATA();
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{data_path("gltf")}) {
        if (!is_gltf_path(entry.path()) || entry.path().stem() == "CesiumBalloonKTX2") continue;
        SCOPED_TRACE(entry.path());
        const Scene scene = load_scene(entry.path());
        const RendererOptions options = plain(48, 1);
        Renderer renderer{context(), scene, options};
        renderer.draw({.camera = camera_at(default_viewpoint(scene, pose_at(scene, 0), options.output))});
        EXPECT_GT(extremes(renderer.read(RenderBuffer::depth)).second, 0);
        EXPECT_GE(extremes(renderer.read_radiance()).first, 0);
        ++count;
    }
    EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace sconce::test

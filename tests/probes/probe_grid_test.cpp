#include <sconce/io.hpp>

#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include <random>

#include "bake/grid/grid_stage.hpp"
#include "bake/grid/placement.hpp"
#include "bake/grid/ringing.hpp"
#include "io/gltf/asset.hpp"
#include "lighting/probe_grid_points.hpp"
#include "render/stage.hpp"
#include "scene/probe_grids.hpp"
#include "support/folder.hpp"

namespace sconce::test {
namespace {

using glm::dvec3;
using glm::vec3;
using lighting::SurfacePoint;

constexpr std::array<vec3, 6> axes{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

Environment sky(float radiance) { return {.color = {{radiance, radiance, radiance}}}; }

void bake_grids(Scene& scene, const Environment& environment) {
    std::vector<std::string> notices;
    const trace::TracedScene traced{context(), scene, {.environment = environment, .for_baking = true}, notices};
    const auto stage = baking::probe_grid_stage(context(), baking::place_probe_grids(scene), traced);
    while (stage->advance()) continue;
    stage->store(scene);
}

void add_grid(Scene& scene, glm::uvec3 counts, const Transform& transform = {}) {
    scene.nodes.push_back({.transform = transform, .settings = {.probe_grid = {{.counts = counts}}}});
}

/// From -1 to 1, facing outwards.
Primitive block() {
    Primitive walls = room();
    std::ranges::reverse(walls.indices);
    for (vec3& normal : walls.normals) normal = -normal;
    return walls;
}

Material double_sided(Material material) {
    material.double_sided = true;
    return material;
}

glm::dquat turned(double radians, dvec3 axis = {0, 1, 0}) { return glm::angleAxis(radians, glm::normalize(axis)); }

/// Anywhere in the box from -1 to 1 that `box` places, facing any way.
std::vector<SurfacePoint> points_in(const glm::dmat4& box, size_t count = 2000) {
    std::mt19937 random{1};
    const auto next = [&] {
        std::uniform_real_distribution<double> share{-1, 1};
        return dvec3{share(random), share(random), share(random)};
    };
    std::vector<SurfacePoint> points(count);
    for (SurfacePoint& point : points) point = {box * glm::dvec4{next(), 1}, glm::normalize(next())};
    return points;
}

Image light_at(const Scene& scene, const std::vector<SurfacePoint>& points) {
    Image light{{uint32_t(points.size()), 1}};
    light.pixels = lighting::sample_probe_grids(context(), scene.probe_grids, points);
    return light;
}

glm::vec4 light_at(const Scene& scene, dvec3 position, vec3 normal = {0, 1, 0}) {
    return light_at(scene, {{position, normal}}).pixels[0];
}

/// The box from -1 to 1, with a cell's half around it, in light that is the same everywhere.
ProbeGrid even_grid(vec3 irradiance, uint32_t counts = 2) {
    Scene scene;
    add_grid(scene, glm::uvec3{counts});
    ProbeGrid grid = baking::place_probe_grids(scene).at(0);
    grid.cells.resize(grid.cell_count());
    grid.parts.emplace_back();
    grid.probes.push_back({irradiance});
    return grid;
}

// Light

TEST(ProbeGrid, HoldsEveryBounceOfAFurnaceAtAnyScaleAndPlace) {
    for (const auto& [scale, radiance] : {std::pair{0.01, 1e-3f}, std::pair{100.0, 3e4f}}) {
        const Transform place{.translation = {1e5, 0, -1e5}, .scale = dvec3{scale}};
        Stage scene;
        Material walls = matte(vec3{0.5f});
        walls.emissive = vec3{radiance};
        scene.add(room(), walls, place);
        add_grid(scene, glm::uvec3{2}, place);
        bake_grids(scene, sky(0));
        const Image light = light_at(scene, points_in(glm::scale(place.matrix(), dvec3{0.95})));
        const float expected = pi * radiance / (1 - 0.5f);
        EXPECT_TRUE(is_near(mean(light) / expected, vec3{1}, 0.015f));
        EXPECT_LT(largest_difference(light, Image{light.size, glm::vec4{expected}}) / expected, 0.12f);
    }
}

TEST(ProbeGrid, ANormalAlongEachAxisSeesThatFaceOfTheRoom) {
    constexpr std::array<vec3, 6> colors{{{1, 0, 0}, {0, 1, 1}, {0, 1, 0}, {1, 0, 1}, {0, 0, 1}, {1, 1, 0}}};
    Stage scene;
    for (int i = 0; i < 6; ++i) scene.add(quad(), glowing(colors[i]), {axes[i], facing(-axes[i])});
    add_grid(scene, glm::uvec3{1}, {.rotation = turned(0.7, {1, 2, 3}), .scale = dvec3{0.1}});
    bake_grids(scene, sky(0));
    // From a cube's middle the form factor of the face ahead is 0.5541, and the four around it share the rest.
    for (int i = 0; i < 6; ++i)
        EXPECT_TRUE(is_near(vec3{light_at(scene, {}, axes[i])} / pi, 0.5541f * colors[i] + 0.4459f / 2, 0.04f)) << i;
}

TEST(ProbeGrid, HoldsBakedLightsWithoutRingingAndOfIndirectOnesOnlyTheBounce) {
    const auto lit = [](LightMode mode, float albedo) {
        Stage scene;
        scene.add(quad(), matte(vec3{albedo}), {{0, -1, 0}, facing({0, 1, 0}), dvec3{200}});
        scene.add(Light{.type = LightType::directional, .intensity = 1e4f}, {{}, facing({0, 1, 0})}).baked_mode = mode;
        add_grid(scene, glm::uvec3{1}, {.scale = dvec3{0.1}});
        bake_grids(scene, sky(0));
        return scene;
    };
    const Scene baked = lit(LightMode::baked, 0), indirect = lit(LightMode::indirect, 0.5f);
    EXPECT_NEAR(light_at(baked, dvec3{0}).r, 1e4f, 1e3f);
    EXPECT_GT(extremes(light_at(baked, points_in(glm::scale(glm::dmat4{1}, dvec3{0.05})))).first, 50);
    EXPECT_LT(light_at(baked, {}, {0, -1, 0}).r, 1e3f);
    EXPECT_NEAR(light_at(indirect, {}, {0, -1, 0}).r, 5e3f, 250);
    EXPECT_LT(light_at(indirect, dvec3{0}).r, 250);
}

TEST(ProbeGrid, NoMixOfLightsRingsBelowAFloor) {
    const auto factors = [](vec3 n) {
        return std::array{
            1.0f, n.x, n.y, n.z, n.x * n.y, n.y * n.z, n.z * n.x, n.x * n.x - n.y * n.y, 3 * n.z * n.z - 1};
    };
    constexpr std::array<float, 9> of_a_light{16, 32, 32, 32, 60, 60, 60, 15, 5};
    const std::vector<SurfacePoint> directions = points_in(glm::dmat4{1}, 500);
    for (size_t first = 0; first < 100; ++first) {
        Harmonics light{};
        for (size_t source = first; source <= first + first % 3; ++source) {
            for (size_t i = 0; i < light.size(); ++i)
                light[i] += of_a_light[i] * factors(directions[source].normal)[i] * float(1 + source % 4);
        }
        const Harmonics tamed = baking::without_ringing(light);
        float least = INFINITY;
        for (const SurfacePoint& point : directions) {
            const auto at = factors(point.normal);
            least = std::min(least, std::inner_product(at.begin(), at.end(), tamed.begin(), vec3{0}).r);
        }
        EXPECT_EQ(tamed[0], light[0]);
        EXPECT_GT(least, 0.025f * light[0].r) << first;
        EXPECT_TRUE(tamed == light || least < 0.1f * light[0].r) << first;
    }
}

// Walls

struct Partition {
    double thickness;
    glm::dquat rotation;  ///< of the building, in a grid that is not turned
    bool is_double_sided;
};

/// A bright room at -x and a sealed one at +x, each 2 m wide, in one shell under a bright sky.
Stage two_rooms(const Partition& wall) {
    Stage scene;
    const auto finish = [&](const Material& material) {
        return wall.is_double_sided ? double_sided(material) : material;
    };
    scene.add(wall.is_double_sided ? block() : room(), finish(matte(vec3{0.3f})), {{}, wall.rotation, {2, 1, 1}});
    scene.add(quad(), glowing(vec3{10}),
              {wall.rotation * dvec3{-1.995, 0, 0}, wall.rotation * facing({1, 0, 0}), dvec3{0.9}});
    if (wall.thickness > 0) {
        scene.add(block(), finish(matte(vec3{0.3f})), {{}, wall.rotation, {wall.thickness / 2, 1, 1}});
    } else {
        scene.add(quad(), finish(matte(vec3{0.3f})), {{}, wall.rotation * facing({-1, 0, 0})});
    }
    add_grid(scene, {6, 4, 5}, {.translation = {0.13, 0, 0}, .scale = {2.4, 1.6, 2}});
    bake_grids(scene, sky(5));
    return scene;
}

TEST(ProbeGrid, KeepsARoomDarkUpToItsWallsWhicheverWayTheyRun) {
    for (const Partition& wall : {Partition{0.1, turned(0), false}, Partition{0.1, turned(0.785), true},
                                  Partition{0.1, turned(0.4, {1, 3, 1}), false}, Partition{0, turned(0.3), true}}) {
        const Scene scene = two_rooms(wall);
        const auto inside = [&](double side) {
            constexpr double gap = 0.05;  // a little more than points are lifted by
            const dvec3 half{1 - wall.thickness / 4 - gap, 1 - gap, 1 - gap};
            const dvec3 middle = wall.rotation * dvec3{side * (1 + wall.thickness / 4), 0, 0};
            return light_at(scene, points_in(Transform{middle, wall.rotation, half}.matrix(), 20000));
        };
        const Image bright = inside(-1), dark = inside(1);
        EXPECT_GT(extremes(bright).first, 0.02f * mean(bright).r);
        EXPECT_LT(extremes(dark).second, 0.001f * mean(bright).r);
    }
}

TEST(ProbeGrid, ASphereAgainstAWallIsRenderedWithTheLightOfItsOwnRoom) {
    const auto sphere_at = [rooms = two_rooms({0.1, turned(0), true})](double x) {
        Stage scene;
        scene.probe_grids = rooms.probe_grids;
        scene.add(sphere(8), matte(), {.translation = {x, 0, 0}, .scale = dvec3{0.2}});
        RenderSettings settings{.view = "probe-grid"};
        return shoot(scene, plain(32, 1), front_camera(0.5f), settings);
    };
    const Image bright = sphere_at(-0.25), dark = sphere_at(0.25);
    EXPECT_GT(bright.at(8, 16).r, 0.3f);
    EXPECT_LT(extremes(dark).second, 0.001f * bright.at(8, 16).r);
}

TEST(ProbeGrid, LightIsContinuousThroughADoorwayAndProbesLeaveSolids) {
    Stage scene;
    scene.add(room(), matte(vec3{0.5f}), {.scale = {2, 1, 1}});
    scene.add(quad(), glowing(vec3{10}), {{-1.9, 0, 0}, facing({1, 0, 0}), dvec3{0.9}});
    for (const double z : {-0.7, 0.7})
        scene.add(block(), double_sided(matte(vec3{0.5f})), {{0.1, 0, z}, turned(0.2), {0.05, 1.1, 0.35}});
    scene.add(block(), double_sided(matte(vec3{0.5f})), {.translation = {-0.8, 0, 0.33}, .scale = dvec3{0.2}});
    add_grid(scene, {5, 3, 3}, {.scale = {2, 1, 1}});
    bake_grids(scene, sky(0));

    std::vector<SurfacePoint> walk;
    for (int step = -900; step <= 900; ++step) walk.push_back({{step / 500.0, 0.1, step / 9000.0}, {0, 1, 0}});
    const Image light = light_at(scene, walk);
    for (size_t i = 1; i < walk.size(); ++i) ASSERT_NEAR(light.pixels[i].r / light.pixels[i - 1].r, 1, 0.02f) << i;
    EXPECT_GT(light.pixels.front().r, 10 * light.pixels.back().r);
    // The small block has swallowed a node, whose probe would be black.
    EXPECT_GT(light_at(scene, {-0.8, 0.22, 0}).r, 0.5f * light_at(scene, {-0.8, 0.22, -0.66}).r);
}

// Several grids

TEST(ProbeGrid, CoverageIsFullInTheBoxAndFadesOutsideIt) {
    Scene scene{.probe_grids = {even_grid(vec3{3})}};
    EXPECT_TRUE(is_near(light_at(scene, {1, -1, -1}), vec3{3}, 0.01f));
    EXPECT_NEAR(light_at(scene, {1.25, 0, 0}).a, 0.5f, 0.001f);
    EXPECT_NEAR(light_at(scene, {1.25, 0, 0}).r, 1.5f, 0.01f);
    EXPECT_EQ(light_at(scene, {0, 0, -1.5}), glm::vec4{0});
}

TEST(ProbeGrid, OverlappingGridsAreMixedInAnyOrderAndFinerOnesWin) {
    const ProbeGrid red = even_grid({1, 0, 0}), blue = even_grid({0, 0, 1}), fine = even_grid({0, 1, 0}, 4);
    const auto at = [](double x, std::vector<ProbeGrid> grids) {
        return light_at(Scene{.probe_grids = std::move(grids)}, {x, 0, 0});
    };
    for (const double x : {0.0, 1.2}) {
        EXPECT_TRUE(is_near(at(x, {red, red}), at(x, {red}), 1e-5f));
        EXPECT_TRUE(is_near(at(x, {red, red, red, red}), at(x, {red}), 1e-5f));
        EXPECT_TRUE(is_near(at(x, {red, blue}), at(x, {blue, red}), 1e-5f));
    }
    EXPECT_TRUE(is_near(at(0, {red, blue}), {0.5f, 0, 0.5f}, 0.001f));
    EXPECT_TRUE(is_near(at(0, {red, fine}), {0, 1, 0}, 0.001f));
    EXPECT_TRUE(is_near(at(0, {even_grid(vec3{0}, 4), red}), vec3{0}, 0));
    ProbeGrid next_door = blue;
    next_door.to_world[3].x += 2;
    for (const double x : {0.7, 1.0, 1.1}) EXPECT_NEAR(at(x, {red, next_door}).a, 1, 1e-5f);
}

// Placement

TEST(ProbeGrid, FollowsTheBuildingAndIgnoresGroundDomeAndStrays) {
    const auto placed = [](double scale, double heading, bool has_backdrops) {
        Stage scene;
        scene.add(room(), matte(), {{}, turned(heading), scale * dvec3{4, 1.5, 2}});
        scene.add(block(), matte(), {{}, turned(heading + 0.3), dvec3{0.5 * scale}});
        if (has_backdrops) {
            scene.add(quad(), matte(), {{0, -1.5 * scale, 0}, facing({0, 1, 0}), dvec3{5000 * scale}});
            scene.add(sphere(4), {.unlit = true}, {.scale = dvec3{500 * scale}});
            scene.add(sphere(4), matte(), {.translation = {60 * scale, 0, 0}, .scale = dvec3{0.05 * scale}});
        }
        return baking::place_probe_grids(scene);
    };
    const ProbeGrid plain = placed(1, 0, false).at(0);
    EXPECT_NEAR(plain.to_world[0].x * (plain.size.x - 1), 8, 1e-6);
    EXPECT_EQ(placed(1, 0, true), std::vector{plain});
    for (const double scale : {0.01, 100.0}) EXPECT_EQ(placed(scale, 0.5, false).at(0).size, plain.size);
    EXPECT_TRUE(baking::place_probe_grids({}).empty());
}

TEST(ProbeGrid, RefusesFlatAndHugeBoxes) {
    Scene flat, huge;
    add_grid(flat, glm::uvec3{2}, {.scale = {1, 0, 1}});
    add_grid(huge, glm::uvec3{100000});
    EXPECT_NE(refusal([&] { baking::place_probe_grids(flat); }).find("is flat"), std::string::npos);
    EXPECT_NE(refusal([&] { baking::place_probe_grids(huge); }).find("131072 cells"), std::string::npos);
    ProbeGrid broken = even_grid(vec3{1});
    broken.parts[0][3] = 1;
    EXPECT_EQ(refusal([&] { check_probe_grids({&broken, 1}); }), "probe grid 0 has a part whose probes are missing");
}

// Files

Document document_of(const Scene& scene, bool probe_data) {
    Document document{scene};
    Scene baked = document.scene();
    baked.baked = {.environment_color = {{5, 5, 5}}};
    baked.probe_grids = scene.probe_grids;
    document.store_bake(baked, {}, {.probe_data = probe_data});
    return document;
}

TEST(ProbeGrid, ADamagedFileIsRefusedByName) {
    const auto fault_after = [](const char* pointer, const gltf::Json& value) {
        Document document = document_of({.probe_grids = {even_grid(vec3{1})}}, true);
        (*document.asset().json)["extensions"]["SCONCE_probe_grids"][gltf::Json::json_pointer{pointer}] = value;
        return refusal([&] { (void)document.scene(); });
    };
    EXPECT_NE(fault_after("/grids/0/size/1", 4).find("data.planes is damaged"), std::string::npos);
    EXPECT_NE(fault_after("/grids/0/size/1", 100000).find("131072 cells"), std::string::npos);
    EXPECT_NE(fault_after("/grids/0/matrix/0", 0).find("cannot be inverted"), std::string::npos);
    EXPECT_NE(fault_after("/version", 2).find("version"), std::string::npos);
}

TEST(ProbeGrid, TravelsInAFileWithItsDataOrIsCapturedAgain) {
    const Folder folder;
    const Scene scene = two_rooms({0.1, turned(0.3), false});
    const auto reloaded = [&](bool probe_data) {
        document_of(scene, probe_data).save(folder / "rooms.glb");
        return load_scene(folder / "rooms.glb");
    };
    const std::vector<SurfacePoint> points = points_in(glm::scale(glm::dmat4{1}, dvec3{3}));
    const Image original = light_at(scene, points);

    const Scene stored = reloaded(true);
    EXPECT_EQ(stored.probe_grids.at(0).cells, scene.probe_grids[0].cells);
    EXPECT_LT(relative_error(light_at(stored, points), original, 1), 0.005);
    EXPECT_EQ(baking::place_probe_grids(stored).at(0).size, scene.probe_grids[0].size);

    Scene placed = reloaded(false);
    EXPECT_TRUE(placed.probe_grids.at(0).cells.empty());
    capture_probe_grids(context(), placed);
    EXPECT_LT(relative_error(light_at(placed, points), original, 1), 0.01);
}

}  // namespace
}  // namespace sconce::test

// Placing, capturing and storing reflection probes.
#include <sconce/bake.hpp>
#include <sconce/io.hpp>
#include <sconce/reference.hpp>
#include <sconce/reflection_capture.hpp>

#include <glm/gtc/quaternion.hpp>

#include "bake/reflections/placement.hpp"
#include "render/stage.hpp"
#include "support/data.hpp"
#include "support/folder.hpp"

namespace sconce::test {
namespace {

using glm::vec3;

std::vector<ReflectionProbe> placed_in(const Scene& scene) {
    std::vector<std::string> notices;
    const trace::TracedScene traced{context(), scene, {.for_baking = true}, notices};
    baking::AutomaticPlacement placement{context(), scene, traced};
    std::optional<std::vector<baking::PlacedProbe>> found;
    while (!found) found = placement.advance();
    std::vector<ReflectionProbe> probes;
    for (const auto& placed : *found) probes.push_back(placed.probe);
    return probes;
}

Scene with_probes(const Scene& scene) {
    return bake(context(), scene, {.environment = {.color = {{1, 0, 1}}}, .lightmaps = false, .probe_grid = false})
        .scene;
}

Primitive block() {
    Primitive solid = room();
    std::ranges::reverse(solid.indices);
    for (vec3& normal : solid.normals) normal = -normal;
    return solid;
}

bool holds(const ReflectionProbe& probe, const ProbeBox& box, glm::dvec3 point) {
    const vec3 local = glm::conjugate(probe.rotation) * vec3{point - probe.position};
    return glm::clamp(local, box.min, box.max) == local;
}

/// What a probe's picture shows along a direction in the world.
vec3 seen_along(const ReflectionProbe& probe, vec3 direction) {
    const vec3 d = glm::conjugate(probe.rotation) * direction;
    glm::vec2 p = glm::vec2{d.x, d.z} / (std::abs(d.x) + std::abs(d.y) + std::abs(d.z));
    if (d.y < 0) p = (1.0f - glm::abs(glm::vec2{p.y, p.x})) * glm::vec2{p.x < 0 ? -1 : 1, p.y < 0 ? -1 : 1};
    const glm::uvec2 texel = (0.5f + 0.4999f * p) * float(probe.picture.size.width);
    return probe.picture.at(texel.x, texel.y);
}

/// A hall of 6 by 3 by 5 metres and a study of 3 by 3 by 5, with a doorway between them, a table and an alcove.
Stage house(const Transform& place) {
    Stage scene;
    const auto add = [&](const Primitive& shape, glm::dvec3 low, glm::dvec3 high) {
        scene.add(shape, matte(vec3{0.5f}), {.translation = (low + high) / 2.0, .scale = (high - low) / 2.0}).matrix =
            place.matrix();
    };
    add(room(), {-6.5, 0, -2.5}, {3.2, 3, 2.5});
    add(block(), {0, 0, -2.5}, {0.2, 3, -0.5});
    add(block(), {0, 0, 0.5}, {0.2, 3, 2.5});
    add(block(), {0, 2.1, -0.5}, {0.2, 3, 0.5});
    add(block(), {-4, 0.7, -0.5}, {-2, 0.75, 0.5});
    add(block(), {-6.5, 0, -2.5}, {-6, 3, -0.4});
    add(block(), {-6.5, 0, 0.4}, {-6, 3, 2.5});
    return scene;
}

TEST(ReflectionPlacement, FitsABoxToEachRoomAtAnyScaleTurnAndPlace) {
    const glm::dquat turn = glm::angleAxis(0.5, glm::dvec3{0, 1, 0});
    for (const Transform& place :
         {Transform{}, Transform{{1e5, 0, 0}, turn, glm::dvec3{0.01}}, Transform{{}, turn * turn, glm::dvec3{100}}}) {
        Stage scene = house(place);
        scene.add(quad(), matte(),
                  {place.matrix() * glm::dvec4{0, -0.1, 0, 1}, facing({0, 1, 0}), 5000.0 * place.scale});
        const std::vector<ReflectionProbe> probes = placed_in(scene);
        ASSERT_EQ(probes.size(), 2u) << place.scale.x;
        const auto count = [&](ProbeBox ReflectionProbe::* box, glm::dvec3 point) {
            return std::ranges::count_if(probes, [&](const ReflectionProbe& probe) {
                return holds(probe, probe.*box, place.matrix() * glm::dvec4{point, 1});
            });
        };
        for (const glm::dvec3 corner :
             {glm::dvec3{-5.98, 0.02, -2.48}, {-0.02, 2.98, 2.48}, {0.22, 0.02, 2.48}, {3.18, 2.98, -2.48}})
            EXPECT_EQ(count(&ReflectionProbe::box, corner), 1) << corner.x;
        for (const glm::dvec3 beyond : {glm::dvec3{-6.02, 1, 0}, {0.1, 1, 0}, {-3, 3.02, 0}, {2, 1, 2.52}})
            EXPECT_EQ(count(&ReflectionProbe::box, beyond), 0) << beyond.x;
        for (const glm::dvec3 recess : {glm::dvec3{-6.48, 1, 0}, {0.08, 1, 0}, {0.12, 1, 0}})
            EXPECT_GE(count(&ReflectionProbe::influence, recess), 1) << recess.x;
    }
}

TEST(ReflectionPlacement, ALoneObjectGetsNone) {
    EXPECT_TRUE(with_probes({}).reflection_probes.empty());
    Stage scene;
    scene.add(sphere(8), metal(0));
    scene.add(quad(), matte(), {{0, -1, 0}, facing({0, 1, 0}), glm::dvec3{3}});
    EXPECT_TRUE(placed_in(scene).empty());

    Stage crate;
    crate.add(block(), {.double_sided = true});
    EXPECT_TRUE(with_probes(crate).reflection_probes.empty());
}

TEST(ReflectionPlacement, TheSampleModelsGetNone) {
    SKIP_WITHOUT_DATA();
    for (const char* name : {"Duck.glb", "SimpleInstancing.glb", "NegativeScaleTest.glb", "VertexColorTest.glb"})
        EXPECT_TRUE(placed_in(load_scene(data_path("gltf") / name)).empty()) << name;
}

/// A room whose wall along each axis glows in a colour of its own, with a probe that a turned, mirrored node asks for.
struct ReflectionCapture : testing::Test {
    static vec3 color_towards(vec3 axis) { return 1e4f * (1.0f + 0.9f * axis); }

    ReflectionCapture() {
        for (const vec3 axis : axes) scene.add(quad(), glowing(color_towards(axis)), {axis, facing(-axis)});
        scene.nodes.push_back(
            {.name = "lobby",
             .transform = {{0.1, 0, 0}, glm::angleAxis(0.7, glm::dvec3{0, 1, 0}), {1, 2, -1}},
             .settings = {.reflection_probe = {{.size = {2, 1, 3}, .offset = {0, 0.1f, 0.2f}, .priority = 3}}}});
    }

    void expect_walls(const ReflectionProbe& probe, float tolerance) const {
        for (const vec3 axis : axes)
            EXPECT_TRUE(is_near(seen_along(probe, axis) / color_towards(axis), vec3{1}, tolerance));
    }

    const std::array<vec3, 6> axes{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    Stage scene;
};

TEST_F(ReflectionCapture, ARequestedProbeSeesEachWallAndSurvivesAFile) {
    const Scene baked = with_probes(scene);
    ASSERT_EQ(baked.reflection_probes.size(), 1u);
    const ReflectionProbe& probe = baked.reflection_probes[0];
    EXPECT_TRUE(is_near(probe.box.min, {-1, -1.2f, -1.3f}, 1e-5f));
    EXPECT_TRUE(is_near(probe.box.max, {1, 0.8f, 1.7f}, 1e-5f));
    EXPECT_EQ(probe.priority, 3);
    expect_walls(probe, 1e-3f);

    const Folder folder;
    for (const bool probe_data : {true, false}) {
        Document document{scene};
        Scene stored = document.scene();
        EXPECT_EQ(stored.nodes.back().settings.reflection_probe.value().size, vec3(2, 1, 3));
        stored.baked = baked.baked;
        stored.reflection_probes = baked.reflection_probes;
        document.store_bake(stored, {}, {.probe_data = probe_data});
        document.save(folder / "room.glb");

        Scene loaded = load_scene(folder / "room.glb");
        ASSERT_EQ(loaded.reflection_probes.size(), 1u);
        EXPECT_EQ(loaded.reflection_probes[0].picture.size.empty(), !probe_data);
        capture_reflection_probes(context(), loaded);
        expect_walls(loaded.reflection_probes[0], probe_data ? 0.08f : 1e-3f);
        loaded.reflection_probes[0].picture = probe.picture;
        EXPECT_TRUE(loaded.reflection_probes[0] == probe);
    }
}

TEST_F(ReflectionCapture, AProbeIsRecapturedWithWhatHasMoved) {
    scene.add(sphere(8), glowing({0, 5e4f, 0}), {.scale = glm::dvec3{0.1}});
    scene.animate(scene.nodes.size() - 1, AnimatedProperty::translation, {0, 0.5f, 0}, {0, 0, 0.5f});
    ReflectionProbe probe;
    probe.picture = ReflectionCapturer{context(), scene, {.time_seconds = 1}}.capture(probe);
    EXPECT_TRUE(is_near(seen_along(probe, {0, 0, 1}), {0, 5e4f, 0}, 50));
    EXPECT_TRUE(is_near(seen_along(probe, {0, 1, 0}), color_towards({0, 1, 0}), 50));
}

TEST(ReflectionPicture, AGlossyFloorMatchesThePathTracer) {
    Stage scene;
    scene.add(room(), glowing({0.2f, 0.1f, 0.05f}), {.translation = {0, 1, 0}, .scale = {2, 1.01, 3}});
    scene.add(quad(), glowing(vec3{4}), {.translation = {0.5, 1.2, -2.99}, .scale = glm::dvec3{0.5}});
    scene.add(quad(), {.base_color = {0, 0, 0, 1}, .metallic = 0, .roughness = 0.3f},
              {{}, facing({0, 1, 0}), {2, 3, 1}});
    const RendererOptions options = plain(32);
    const Camera camera = camera_at(look_at({0, 1, 2.8}, {0, 0, 0}, 0.9f));
    const Image reference = render_reference(
        context(), scene, {.size = options.output, .camera = camera, .environment = options.environment},
        LightTerm::specular);
    const Image ours = shoot(with_probes(scene), options, camera, {.view = "specular"});
    EXPECT_LT(relative_error(ours, reference, 4), 0.1);
}

TEST(ReflectionPicture, AFurnaceIsCleanAndKeepsItsEnergy) {
    // Walls of albedo 0.5 that emit 1 have a radiance of 2.
    Stage scene;
    Material wall = matte(vec3{0.5f});
    wall.emissive = vec3{1};
    scene.add(room(), wall);
    const Image picture = ReflectionCapturer{context(), scene}.capture({.position = {0.3, -0.2, 0}});
    EXPECT_TRUE(is_near(mean(picture), vec3{2}, 0.02f));
    EXPECT_LT(relative_error(picture, Image{picture.size, glm::vec4{2}}, 1), 0.015);
}

TEST(ReflectionFiles, ABadSettingIsNamed) {
    const Folder folder;
    const auto refusal_of = [&](const std::string& members) {
        write_file(folder / "bad.gltf", R"({"asset": {"version": "2.0"}, )" + members + "}");
        return refusal([&] { (void)with_probes(load_scene(folder / "bad.gltf")); });
    };
    const auto node = [](const std::string& probe, const std::string& more = "") {
        return R"("nodes": [{"name": "hall", )" + more + R"("extras": {"sconce": {"reflectionProbe": )" + probe +
               "}}}]";
    };
    EXPECT_TRUE(refusal_of(node(R"({"size": [1, 0, 1]})")).ends_with("size must be three numbers above 0"));
    EXPECT_TRUE(
        refusal_of(node("true", R"("scale": [1, 0, 1], )")).starts_with(R"(node "hall" has a reflection probe)"));
    EXPECT_TRUE(refusal_of(R"("extensions": {"SCONCE_reflection_probes": {"version": 2}})").ends_with("update Sconce"));
    EXPECT_TRUE(refusal_of(R"("extensions": {"SCONCE_reflection_probes": {"version": 1, "probes": [
        {"position": [0, 0, 0], "blendDistance": 1, "box": {"min": [1, 1, 1], "max": [0, 2, 2]}}]}})")
                    .ends_with("probes[0].box must have its min below its max"));
}

}  // namespace
}  // namespace sconce::test

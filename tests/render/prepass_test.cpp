#include <glm/ext/matrix_clip_space.hpp>

#include <random>

#include "stage.hpp"

namespace sconce::test {
namespace {

using glm::dvec3;

dvec3 decode_normal(glm::u16vec2 texel) {
    const glm::dvec2 p = (glm::dvec2{texel} - 32767.0) / 32767.0;
    const double z = 1 - std::abs(p.x) - std::abs(p.y);
    if (z >= 0) return glm::normalize(dvec3{p, z});
    return glm::normalize(dvec3{std::copysign(1 - std::abs(p.y), p.x), std::copysign(1 - std::abs(p.x), p.y), z});
}

double degrees_between(dvec3 a, dvec3 b) {
    return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

glm::vec3 motion_at(Renderer& renderer, double seconds) {
    renderer.draw({.camera = front_camera(), .time_seconds = seconds, .jitter = {float(seconds) / 4, -0.3f}});
    return center(renderer.read(RenderBuffer::motion));
}

/// The stage's surface at the centre goes right by 0.2 and up by 0.1 in a second.
void expect_steady_motion(const Stage& stage) {
    Renderer renderer{context(), stage, plain(17)};
    EXPECT_TRUE(is_near(motion_at(renderer, 0.25), {0, 0, 0}, 1e-6f));
    EXPECT_TRUE(is_near(motion_at(renderer, 1.25), {-0.1f, 0.05f, 0}, 1e-4f));
    EXPECT_TRUE(is_near(motion_at(renderer, 1.75), {-0.05f, 0.025f, 0}, 1e-4f));
    EXPECT_TRUE(is_near(motion_at(renderer, 1.75), {0, 0, 0}, 1e-6f));
    renderer.reset_history();
    EXPECT_TRUE(is_near(motion_at(renderer, 0.5), {0, 0, 0}, 1e-6f));
    EXPECT_GT(center(renderer.read(RenderBuffer::depth)).r, 0);
}

TEST(Prepass, NormalsAreWithinFourThousandthsOfADegree) {
    // One tilted quad for each pixel, seen from the front and then from behind.
    constexpr uint32_t side = 48;
    std::mt19937 random{1};
    std::normal_distribution<double> gauss;
    Material material = matte();
    material.double_sided = true;
    Stage stage;
    stage.add(quad(), material).mesh.reset();
    std::vector<dvec3> normals;
    for (uint32_t i = 0; i < side * side; ++i) {
        normals.push_back(glm::normalize(dvec3{gauss(random), gauss(random), 0.2 + std::abs(gauss(random))}));
        const dvec3 place{front_position(i % side, i / side, {side, side}), 0};
        stage.nodes.push_back({.transform = {place, facing(normals.back()), dvec3{1.0 / side}}, .mesh = 0});
    }
    Renderer renderer{context(), stage, plain(side)};
    for (const bool is_behind : {false, true}) {
        Camera camera = front_camera();
        if (is_behind) camera.view.values[0] = camera.view.values[10] = -1;
        renderer.draw({.camera = camera});
        const auto texels = gpu::read<glm::u16vec2>(context(), renderer.targets().normal);
        double worst = 0;
        for (uint32_t i = 0; i < side * side; ++i) {
            const uint32_t pixel = is_behind ? i / side * side + side - 1 - i % side : i;
            worst =
                std::max(worst, degrees_between(decode_normal(texels[pixel]), is_behind ? -normals[i] : normals[i]));
        }
        EXPECT_LT(worst, 0.004);
    }
}

TEST(Prepass, NormalsSurviveUnevenScaleAndMissingNormalsAreFlat) {
    Primitive slope = quad();
    for (glm::vec3& position : slope.positions) position.z = -position.x;
    for (const bool has_normals : {true, false}) {
        slope.normals.assign(has_normals ? 4 : 0, glm::normalize(glm::vec3{1, 0, 1}));
        Stage stage;
        stage.add(slope, matte(), {.scale = {-2, 1, 1}});
        Renderer renderer{context(), stage, plain(4)};
        renderer.draw({.camera = front_camera()});
        const dvec3 normal = decode_normal(gpu::read<glm::u16vec2>(context(), renderer.targets().normal)[5]);
        EXPECT_LT(degrees_between(normal, glm::normalize(dvec3{-1, 0, 2})), 0.01);
    }
}

TEST(Prepass, HoldsRoughnessMetalnessAndFlags) {
    Stage stage;
    Material material{.metallic = 0.5f, .roughness = 0.8f};
    material.metallic_roughness_texture = stage.add(ByteImage{{1, 1}, {0, 100, 200, 255}});
    stage.add(quad(), material, {.translation = {-1, 1, 0}});
    stage.add(quad(), metal(1), {.translation = {1, 1, 0}});
    stage.animate(1, AnimatedProperty::scale, {1, 1, 1}, {1, 1, 2});
    Renderer renderer{context(), stage, plain(2)};
    renderer.draw({.camera = front_camera()});
    const auto texels = gpu::read<glm::u8vec4>(context(), renderer.targets().material);
    EXPECT_EQ(texels[0], glm::u8vec4(80, 100, 1, 0));
    EXPECT_EQ(texels[1], glm::u8vec4(255, 255, 3, 0));
    EXPECT_EQ(texels[2], glm::u8vec4(0));
}

TEST(Prepass, StandardDepthIsReversed) {
    Stage stage;
    stage.add(quad(), glowing({1, 0, 0}));
    stage.add(quad(), glowing({0, 1, 0}), {.translation = {0, 0, -1}});
    for (const glm::dmat4& projection :
         {glm::perspectiveRH_ZO(0.3, 1.0, 1.0, 9.0), glm::perspectiveRH_ZO(0.3, 1.0, 9.0, 1.0)}) {
        Renderer renderer{context(), stage, plain(5)};
        renderer.draw({.camera = {front_camera().view, &projection[0].x}});
        EXPECT_TRUE(is_near(center(renderer.read_radiance()), {1, 0, 0}, 0));
        EXPECT_NEAR(center(renderer.read(RenderBuffer::depth)).r, (1 / 5.0 - 1 / 9.0) / (1 - 1 / 9.0), 1e-6);
    }
}

TEST(Prepass, JitterShiftsThePictureRightAndDown) {
    Primitive wall = quad();
    wall.colors = {{0, 1, 0, 1}, {1, 1, 0, 1}, {1, 0, 0, 1}, {0, 0, 0, 1}};
    Stage stage;
    stage.add(wall, {.unlit = true});
    Renderer renderer{context(), stage, plain(4)};
    renderer.draw({.camera = front_camera(), .jitter = {0.25f, -0.4f}});
    EXPECT_TRUE(is_near(center(renderer.read_radiance()), {2.25f / 4, 2.9f / 4, 0}, 0.002f));
}

TEST(Motion, FollowsTheCameraOnSurfacesAndOnTheSky) {
    Stage stage;
    stage.add(quad(), matte());
    Renderer renderer{context(), stage, plain(17)};
    const auto motion_to = [&](dvec3 eye, dvec3 target) {
        renderer.draw({.camera = camera_at(look_at(eye, target, pi / 2)), .jitter = {0.3f, 0.1f}});
        return renderer.read(RenderBuffer::motion);
    };
    motion_to({0, 0, 5}, {0, 0, 0});
    const Image step = motion_to({0.5, 0.2, 5}, {0.5, 0.2, 0});
    EXPECT_TRUE(is_near(center(step), {0.05f, -0.02f, 0}, 1e-4f));
    EXPECT_TRUE(is_near(step.at(0, 0), {0, 0, 0}, 1e-6f));

    motion_to({0, 9, 5}, {0, 9, 0});
    EXPECT_TRUE(is_near(center(motion_to({0, 9, 5}, {0.5, 9, 0})), {0.05f, 0, 0}, 3e-4f));
}

TEST(Motion, FollowsNodes) {
    Stage stage;
    stage.nodes.emplace_back();
    stage.add(quad(), matte()).parent = 0;
    stage.animate(0, AnimatedProperty::translation, {0, 0, 0}, {0.2f, 0.1f, 0});
    expect_steady_motion(stage);
}

TEST(Motion, FollowsSkins) {
    // It rests out of sight, and its node's own place does not count.
    Primitive wall = quad();
    for (glm::vec3& position : wall.positions) position.x += 50;
    wall.joints.assign(4, {0, 1, 0, 0});
    wall.weights.assign(4, {0.75f, 0.25f, 0, 0});
    Stage stage;
    stage.nodes.resize(2);
    const glm::mat4 back = Transform{.translation = {-50, 0, 0}}.matrix();
    stage.skins.push_back({{0, 1}, {back, back}});
    stage.add(wall, matte(), {.translation = {0, 70, 0}}).skin = 0;
    stage.animate(1, AnimatedProperty::translation, {0, 0, 0}, {0.8f, 0.4f, 0});
    expect_steady_motion(stage);
}

TEST(Motion, FollowsMorphs) {
    Primitive wall = quad();
    for (glm::vec3& position : wall.positions) position.x += 50;
    wall.targets = {{std::vector<glm::vec3>(4, {50, 0, 0})}, {std::vector<glm::vec3>(4, {0.4f, 0.2f, 0})}};
    Stage stage;
    stage.add(wall, matte());
    stage.animate(0, AnimatedProperty::morph_weights, {-1, 0}, {-1, 0.5f});
    expect_steady_motion(stage);
}

}  // namespace
}  // namespace sconce::test

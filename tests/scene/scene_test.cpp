#include <sconce/scene.hpp>

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include <cmath>

namespace sconce {
namespace {

#define EXPECT_CLOSE(actual, ...) EXPECT_LT(glm::distance(glm::dvec3{actual}, glm::dvec3 __VA_ARGS__), 1e-5)

Scene animated(const Channel& channel) { return {.nodes = {Node{}}, .animations = {{.channels = {channel}}}}; }

glm::dvec3 place_at(const Scene& scene, double seconds, glm::dvec3 point = {}) {
    return pose_at(scene, seconds).world.back() * glm::dvec4{point, 1};
}

/// Faces +z, with its image upright.
Primitive quad() {
    return {.indices = {0, 1, 2, 0, 2, 3},
            .positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
            .normals = std::vector(4, glm::vec3{0, 0, 1}),
            .texcoords = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}}};
}

TEST(Pose, ChildrenAreScaledThenRotatedThenMoved) {
    const Transform parent{.translation = {100000, 0, 0}, .rotation = {M_SQRT1_2, 0, 0, M_SQRT1_2}, .scale = {2, 1, 1}};
    const Scene scene{.nodes = {{.transform = parent}, {.parent = 0, .transform = {.translation = {0.001, 0, 0}}}}};
    EXPECT_CLOSE(place_at(scene, 0), {100000, 0.002, 0});
}

TEST(Pose, KeysAreHeldInterpolatedAndLooped) {
    Channel channel{.times = {1, 3}, .values = {2, 0, 0, 6, 0, 0}};
    EXPECT_EQ(place_at(animated(channel), 0).x, 2);
    EXPECT_EQ(place_at(animated(channel), 1.5).x, 3);
    EXPECT_EQ(place_at(animated(channel), 3).x, 6);
    EXPECT_EQ(place_at(animated(channel), 5).x, 4);
    channel.interpolation = Interpolation::step;
    EXPECT_EQ(place_at(animated(channel), 2.9).x, 2);
}

TEST(Pose, ACubicSplineReproducesACubic) {
    // x = t^3, whose slope is 3 at t = 1 and 27 at t = 3.
    const Scene scene = animated({.interpolation = Interpolation::cubic_spline,
                                  .times = {1, 3},
                                  .values = {9, 9, 9, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 9, 9, 9}});
    EXPECT_CLOSE(place_at(scene, 1.5), {3.375, 0, 0});
}

TEST(Pose, RotationTakesTheShortWayAtAnEvenPace) {
    const Scene scene = animated({.property = AnimatedProperty::rotation,
                                  .times = {0, 3},
                                  .values = {0, 0, 0, 1, 0, 0, -float(M_SQRT1_2), -float(M_SQRT1_2)}});
    EXPECT_CLOSE(place_at(scene, 1, {1, 0, 0}), {std::sqrt(0.75), 0.5, 0});
}

TEST(Pose, AnAlternativeAnimationIsLeftOut) {
    Scene scene = animated({.times = {0}, .values = {1, 0, 0}});
    scene.animations.push_back({.channels = {{.times = {0}, .values = {5, 0, 0}}}});
    scene.animations.push_back({.channels = {{0, AnimatedProperty::scale, {}, {0}, {2, 2, 2}}}});
    EXPECT_CLOSE(place_at(scene, 0, {0, 1, 0}), {1, 2, 0});
}

TEST(Pose, MotionPassesToChildren) {
    Scene scene = animated({.times = {0}, .values = {1, 0, 0}});
    scene.nodes.insert(scene.nodes.end(), {{.parent = 0}, {}, {.skin = 0}});
    EXPECT_EQ(moving_nodes(scene), (std::vector{true, true, false, true}));
}

TEST(Bounds, FollowMorphsInstancesAndSkins) {
    Primitive primitive = quad();
    primitive.targets = {{.positions = std::vector(4, glm::vec3{0, 0, 4})}};
    primitive.joints.resize(4, glm::u16vec4{0});
    primitive.weights.resize(4, {1, 0, 0, 0});
    const Scene scene{.nodes = {{.transform = {.translation = {10, 0, 0}}, .mesh = 0, .morph_weights = {0.5f}},
                                {.mesh = 0, .instances = {{}, {.transform = Transform{.scale = {-3, 1, 1}}.matrix()}}},
                                {.transform = {.translation = {0, 50, 0}}, .mesh = 0, .skin = 0}},
                      .meshes = {{.primitives = {primitive}}},
                      .skins = {{.joints = {0}, .inverse_bind_matrices = {glm::mat4{1}}}}};
    const std::vector<Bounds> boxes = node_bounds(scene, rest_pose(scene));
    EXPECT_CLOSE(boxes[0].max, {11, 1, 2});
    EXPECT_CLOSE(boxes[1].extent(), {4, 1, 0});
    EXPECT_CLOSE(boxes[2].max, {11, 1, 0});
    EXPECT_TRUE(bounds(Scene{}, Pose{}).empty());
}

TEST(Normals, AreFlatAtAnyScaleAndInMorphTargets) {
    for (const float scale : {1e-25f, 1.0f, 1e25f}) {
        Primitive primitive{.indices = {0, 1, 2, 0, 0, 1},
                            .positions = {{0, 0, 0}, {scale, 0, 0}, {0, scale, 0}},
                            .targets = {{.positions = {{0, 0, 0}, {0, 0, 0}, {0, -scale, scale}}}}};
        generate_flat_normals(primitive);
        EXPECT_CLOSE(primitive.normals[0], {0, 0, 1});
        EXPECT_CLOSE(primitive.normals[0] + primitive.targets[0].normals[0], {0, -1, 0});
        EXPECT_EQ(glm::length(primitive.normals[5]), 1) << "a triangle without area";
    }
}

TEST(Tangents, PointRightWithTheBitangentUpTheImage) {
    Primitive primitive = quad();
    generate_tangents(primitive, {});
    EXPECT_EQ(primitive.tangents, std::vector(4, glm::vec4{1, 0, 0, 1}));
}

TEST(Tangents, SplitWhereTheMapIsMirrored) {
    Primitive primitive = quad();
    primitive.texcoords[0][3] = primitive.texcoords[0][1];
    generate_tangents(primitive, {});
    EXPECT_EQ(primitive.positions.size(), 6);
    for (size_t i = 0; i < 6; ++i) {
        EXPECT_EQ(primitive.tangents[primitive.indices[i]], i < 3 ? glm::vec4(1, 0, 0, 1) : glm::vec4(0, 1, 0, -1));
    }
}

TEST(Tangents, DoNotDependOnHowVerticesAreSplit) {
    Primitive shared = quad();
    shared.texcoords[0][3].y = -0.5f;
    Primitive split = shared;
    generate_flat_normals(split);
    generate_tangents(shared, {});
    generate_tangents(split, {});
    for (size_t i = 0; i < 6; ++i) EXPECT_EQ(split.tangents[i], shared.tangents[shared.indices[i]]);
}

TEST(Tangents, ExistWithoutCoordinates) {
    Primitive primitive = quad();
    generate_tangents(primitive, {.texcoord = 3});
    EXPECT_CLOSE(glm::cross(primitive.normals[0], glm::vec3{primitive.tangents[0]}), {0, 1, 0});
}

}  // namespace
}  // namespace sconce

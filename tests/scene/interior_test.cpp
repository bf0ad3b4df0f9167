// The built-in interior, and the views that are chosen for scenes without a camera.
#include <sconce/interior.hpp>
#include <sconce/viewpoint.hpp>

#include "scene/interior/model.hpp"

#include <gtest/gtest.h>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <random>

namespace sconce {
namespace {

using glm::dvec3;
using interior::Finish;
using interior::Model;

constexpr Size screen{1600, 900};

const Scene& house() {
    static const Scene scene = interior_scene();
    return scene;
}

/// Calls `visit(primitive, a, b, c)` for each triangle of a node, in the world.
template <typename Visit>
void for_each_triangle(const Scene& scene, const Pose& pose, size_t node, const Visit& visit) {
    for (const Primitive& primitive : scene.meshes[*scene.nodes[node].mesh].primitives) {
        const auto corner = [&](size_t i) {
            return dvec3{pose.world[node] * glm::dvec4{primitive.positions[primitive.indices[i]], 1}};
        };
        for (size_t i = 0; i < primitive.indices.size(); i += 3)
            visit(primitive, corner(i), corner(i + 1), corner(i + 2));
    }
}

TEST(Interior, NormalsAgreeWithWinding) {
    for (const Mesh& mesh : house().meshes) {
        for (const Primitive& shape : mesh.primitives) {
            size_t wrong = 0;
            for (size_t i = 0; i < shape.indices.size(); i += 3) {
                const auto corner = [&](size_t k) { return shape.positions[shape.indices[i + k]]; };
                const glm::vec3 face = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
                wrong += !(glm::dot(face, shape.normals[shape.indices[i]]) > 0);
            }
            EXPECT_EQ(wrong, 0) << mesh.name << ": " << house().materials[shape.material].name;
            EXPECT_EQ(shape.tangents.empty(), !house().materials[shape.material].normal_texture);
        }
    }
}

TEST(Interior, LightEntersOnlyByWindows) {
    struct Triangle {
        dvec3 corner, first_edge, second_edge;
        bool glass;
    };
    const Scene& scene = house();
    const Pose pose = rest_pose(scene);
    std::vector<Triangle> shell;
    for (size_t node = 0; node < scene.nodes.size(); ++node) {
        const std::string& name = scene.nodes[node].name;
        if (!name.ends_with(" wall") && !name.ends_with(" floor") && !name.ends_with(" ceiling")) continue;
        for_each_triangle(scene, pose, node, [&](const Primitive& primitive, dvec3 a, dvec3 b, dvec3 c) {
            const bool trim = Finish(primitive.material) == Finish::ivory_paint;
            if (!trim) shell.push_back({a, b - a, c - a, Finish(primitive.material) == Finish::glass});
        });
    }
    std::mt19937 random{1};
    std::normal_distribution<double> normal;
    int through_windows = 0;
    for (int i = 0; i < 1000; ++i) {
        const dvec3 eye{named_viewpoint(scene, pose, std::to_string(i % 5)).world[3]};
        const dvec3 ray{normal(random), normal(random), normal(random)};
        bool stopped = false, glass = false;
        for (const Triangle& triangle : shell) {
            const dvec3 hit =
                glm::inverse(glm::dmat3{triangle.first_edge, triangle.second_edge, -ray}) * (eye - triangle.corner);
            if (hit.x >= 0 && hit.y >= 0 && hit.x + hit.y <= 1 && hit.z > 0) (triangle.glass ? glass : stopped) = true;
        }
        EXPECT_TRUE(stopped || glass) << "ray " << i;
        through_windows += !stopped;
    }
    EXPECT_GT(through_windows, 10);
}

TEST(Interior, MovesInALoopWithoutAJump) {
    const Pose start = pose_at(house(), 0), soon = pose_at(house(), 1), end = pose_at(house(), 23.999);
    double moved = 0, jump = 0;
    for (size_t i = 0; i < start.world.size(); ++i) {
        moved = std::max(moved, glm::distance(start.world[i][0], soon.world[i][0]));
        jump = std::max(jump, glm::distance(start.world[i][0], end.world[i][0]));
    }
    EXPECT_GT(moved, 0.3);
    EXPECT_LT(jump, 0.01);
}

dvec3 project(const Viewpoint& viewpoint, dvec3 point) {
    const glm::dvec4 clip = viewpoint.projection(screen) * viewpoint.view() * glm::dvec4{point, 1};
    return dvec3{clip} / clip.w;
}

TEST(Viewpoint, ProjectsWithReversedDepth) {
    Viewpoint viewpoint{.lens = {.vertical_fov = interior::pi / 2, .near_plane = 1, .far_plane = 5}};
    EXPECT_LT(glm::distance(project(viewpoint, {16.0 / 9, 1, -1}), dvec3{1, 1, 1}), 1e-6);
    EXPECT_LT(glm::distance(project(viewpoint, {0, -5, -5}), dvec3{0, -1, 0}), 1e-6);
    viewpoint.lens.far_plane.reset();
    EXPECT_NEAR(project(viewpoint, {0, 0, -4}).z, 0.25, 1e-9);
    viewpoint.lens = {.orthographic = true, .half_extent = {9, 2}, .near_plane = 1, .far_plane = 5};
    EXPECT_LT(glm::distance(project(viewpoint, {0, 1, -2}), dvec3{0, 0.5, 0.75}), 1e-9);
}

TEST(Viewpoint, LooksStraightDownButNotAtItself) {
    EXPECT_LT(glm::length(glm::dvec2{project(look_at({1, 5, 2}, {1, 0, 2}, 1), {1, 0, 2})}), 1e-9);
    EXPECT_THROW(look_at({1, 2, 3}, {1, 2, 3}, 1), Error);
}

TEST(Viewpoint, FindsCamerasByName) {
    const Pose pose = rest_pose(house());
    EXPECT_EQ(default_viewpoint(house(), pose, screen).lens.name, "library");
    EXPECT_EQ(named_viewpoint(house(), pose, "dining").lens.name, "dining");
    EXPECT_THROW(named_viewpoint(house(), pose, "attic"), Error);
}

TEST(Viewpoint, StandsInsideAnInteriorAtAnyScale) {
    const auto eye_at = [](double scale, dvec3 offset) {
        Pose pose = rest_pose(house());
        for (glm::dmat4& world : pose.world)
            world = glm::scale(glm::translate(glm::dmat4{1}, offset), dvec3{scale}) * world;
        return (dvec3{automatic_viewpoint(house(), pose, screen).world[3]} - offset) / scale;
    };
    const dvec3 eye = eye_at(1, {});
    EXPECT_LT(std::abs(eye.x), 3.2);
    EXPECT_NEAR(eye.y, 1.8, 0.8);
    EXPECT_LT(glm::distance(eye, eye_at(100, {1e5, 0, 0})), 0.01);
}

TEST(Viewpoint, FramesASolidObjectAndIgnoresItsBackdrops) {
    Scene scene;
    scene.materials.resize(size_t(Finish::count), {.double_sided = true});
    Model{}.add(Finish::iron, interior::box({-1, 0, -1}, {1, 2, 1})).place(scene, "crate");
    Model{}.add(Finish::iron, interior::canvas({40, 40}), interior::pitched(-90)).place(scene, "ground");
    Model{}.add(Finish::iron, interior::sphere(500)).place(scene, "dome");
    const Viewpoint viewpoint = automatic_viewpoint(scene, rest_pose(scene), screen);
    double reach = 0;
    for (const glm::vec3 corner : scene.meshes[0].primitives[0].positions) {
        const dvec3 seen = project(viewpoint, corner);
        EXPECT_GT(seen.z, 0);
        reach = std::max({reach, std::abs(seen.x), std::abs(seen.y)});
    }
    EXPECT_NEAR(reach, 0.9, 0.1);
}

TEST(Viewpoint, LooksIntoARoomThroughItsMissingWall) {
    Scene scene;
    scene.materials.resize(size_t(Finish::count));
    Model room;
    const Primitive wall = interior::canvas({2, 2});
    for (const float yaw : {0.0f, 180.0f, 270.0f})
        room.add(Finish::plaster, wall, interior::at({}, yaw) * interior::at({0, 0, -1}));
    for (const float pitch : {-90.0f, 90.0f})
        room.add(Finish::plaster, wall, interior::pitched(pitch) * interior::at({0, 0, -1}));
    room.place(scene, "room");
    const dvec3 eye{automatic_viewpoint(scene, rest_pose(scene), screen).world[3]};
    EXPECT_LT(eye.x, -1);
    EXPECT_LT(std::hypot(eye.y, eye.z), 1e-6);
}

TEST(Viewpoint, AnEmptySceneHasOneToo) { EXPECT_TRUE(std::isfinite(project(default_viewpoint({}, {}, screen), {}).z)); }

}  // namespace
}  // namespace sconce

#include "bake/lightmap/texels.hpp"

#include <gtest/gtest.h>

#include <sconce/unwrap.hpp>

#include <glm/geometric.hpp>
#include <glm/packing.hpp>

#include <algorithm>
#include <cstring>
#include <numbers>
#include <random>
#include <set>

namespace sconce::baking {
namespace {

void one_thread(size_t count, const std::function<void(size_t)>& body) {
    for (size_t i = count; i-- > 0;) body(i);
}

AtlasTexels rasterize(const Scene& scene, glm::dvec3 origin = glm::dvec3{0},
                      const ParallelFor& threads = parallel_for) {
    return rasterize_atlas(scene, rest_pose(scene), std::vector(scene.nodes.size(), true), origin, threads);
}

/// With the primitive's own coordinates, on a page of 32 texels.
Scene scene_of(const Primitive& primitive, const Transform& transform = {}) {
    return {.nodes = {{.transform = transform, .mesh = 0, .atlas = {AtlasBinding{.regions = {{}}}}}},
            .meshes = {{.primitives = {primitive}}},
            .materials = {{}},
            .atlas_size = 32};
}

/// From 0 to 1 on x and y, facing +z, and from texel `first` to texel `last`.
Primitive square(float first, float last) {
    return {.indices = {0, 1, 2, 0, 2, 3},
            .positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
            .texcoords = {{glm::vec2{first} / 32.0f, glm::vec2{last, first} / 32.0f, glm::vec2{last} / 32.0f,
                           glm::vec2{first, last} / 32.0f}}};
}

const uint32_t along_z = glm::packSnorm2x16({0, 0});

TEST(Texels, StandAtCentresAndAtTheCentroidsOfBorders) {
    const AtlasTexels atlas = rasterize(scene_of(square(2.5f, 12.5f)));
    ASSERT_EQ(atlas.texels.size(), 11 * 11);
    const auto expected = [](int texel) { return texel == 2 ? 0.025f : texel == 12 ? 0.975f : float(texel - 2) / 10; };
    for (const Texel& texel : atlas.texels) {
        const float tolerance = texel.x == texel.y ? 0.013f : 1e-6f;  // the diagonal is an edge too
        EXPECT_NEAR(texel.position.x, expected(texel.x), tolerance);
        EXPECT_NEAR(texel.position.y, expected(texel.y), tolerance);
        EXPECT_GT(texel.position.z, 0);
        EXPECT_LT(texel.position.z, 1e-5);
        EXPECT_FLOAT_EQ(texel.width, 0.1f);
        EXPECT_EQ(texel.normal, along_z);
        EXPECT_EQ(texel.flags, std::min(texel.x, texel.y) > 2 && std::max(texel.x, texel.y) < 12 ? Texel::whole : 0);
    }
}

TEST(Texels, AMirroredNodeFarAwayKeepsItsFrontAndItsPrecision) {
    const glm::dvec3 far{1e5, 0, 1e5};
    const AtlasTexels atlas = rasterize(scene_of(square(2, 12), {.translation = far, .scale = {-1, 1, 1}}), far);
    ASSERT_EQ(atlas.texels.size(), 100);
    for (const Texel& texel : atlas.texels) {
        EXPECT_EQ(glm::unpackSnorm2x16(texel.face_normal), glm::vec2{0});
        EXPECT_GT(texel.position.z, 0);
        EXPECT_LT(texel.position.z, 1e-5);
    }
}

TEST(Texels, ADoubleSidedSurfaceHasABackLayer) {
    Scene scene = scene_of(square(2, 12));
    scene.materials[0].double_sided = true;
    const AtlasTexels atlas = rasterize(scene);
    EXPECT_EQ(atlas.layers.count, 2);
    EXPECT_EQ(atlas.layers.back_of_page.at(0), 1);
    ASSERT_EQ(atlas.texels.size(), 200);
    for (const Texel& texel : atlas.texels) {
        EXPECT_EQ(texel.position.z < 0, texel.layer == 1);
        EXPECT_EQ(texel.normal != along_z, texel.layer == 1);
        EXPECT_EQ((texel.flags & Texel::back) != 0, texel.layer == 1);
    }
}

TEST(Texels, AnyTriangleGetsATexelInsideItself) {
    std::mt19937 random{1};
    std::uniform_real_distribution<float> unit;
    for (int trial = 0; trial < 300; ++trial) {
        const glm::vec2 start = 0.3f + 0.4f * glm::vec2{unit(random), unit(random)};
        const auto near_start = [&] {
            return start + std::pow(1e-8f, unit(random)) * 0.5f * (glm::vec2{unit(random), unit(random)} - 0.5f);
        };
        const AtlasTexels atlas = rasterize(scene_of({.indices = {0, 1, 2},
                                                      .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                                                      .texcoords = {{start, near_start(), near_start()}}}));
        ASSERT_FALSE(atlas.texels.empty()) << trial;
        for (const Texel& texel : atlas.texels) {
            EXPECT_GT(std::min({texel.position.x, texel.position.y, 1 - texel.position.x - texel.position.y}), 0);
        }
    }
}

TEST(Texels, TheBulgeReachesTheSmoothSurface) {
    // One side of an eight-sided column.
    const float angle = std::numbers::pi_v<float> / 8, radius = 0.5f / std::sin(angle);
    const glm::vec3 left{-std::sin(angle), 0, std::cos(angle)}, right{std::sin(angle), 0, std::cos(angle)};
    Primitive side = square(2, 12);
    side.normals = {left, right, right, left};
    for (const Texel& texel : rasterize(scene_of(side)).texels) {
        const float bulge = 256 * texel.width * std::pow(float(texel.flags >> 2) / 16383, 2.0f);
        const float from_axis = std::hypot(texel.position.x - 0.5f, radius * std::cos(angle) + bulge);
        EXPECT_NEAR(from_axis, radius * 1.002f, radius * 0.002f);
    }
}

TEST(Texels, InstancesHaveTheirOwnOnAnyThreads) {
    Scene scene = scene_of(square(0, 32));
    scene.nodes[0].atlas.clear();
    scene.nodes[0].instances = {{}, {.transform = Transform{.translation = {0, 0, 1}}.matrix()}};
    unwrap(scene, {.atlas = 128});
    const std::vector<Texel> texels = rasterize(scene).texels, again = rasterize(scene, {}, one_thread).texels;
    ASSERT_EQ(texels.size(), again.size());
    EXPECT_EQ(std::memcmp(texels.data(), again.data(), texels.size() * sizeof(Texel)), 0);
    std::set<std::pair<int, int>> places;
    for (const Texel& texel : texels) places.emplace(texel.x, texel.y);
    EXPECT_EQ(places.size(), texels.size());
    const auto raised = std::ranges::count_if(texels, [](const Texel& texel) { return texel.position.z > 0.5f; });
    EXPECT_NEAR(double(raised) / double(texels.size()), 0.5, 0.02);
}

}  // namespace
}  // namespace sconce::baking

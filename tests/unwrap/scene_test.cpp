#include <sconce/interior.hpp>

#include <gmock/gmock.h>

#include "shapes.hpp"

namespace sconce::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// One mesh on `nodes` nodes. Its first set of coordinates is (x, y).
Scene scene_of(const Shape& shape, size_t nodes = 1) {
    const Primitive primitive{.indices = shape.indices,
                              .positions = shape.positions,
                              .texcoords = {{shape.positions.begin(), shape.positions.end()}}};
    return {.nodes = {nodes, Node{.mesh = 0}}, .meshes = {{.primitives = {primitive}}}, .materials = {{}}};
}

/// Two squares of 1 m whose second set of coordinates puts them `gap` of a page apart, each 0.4 wide.
Scene two_squares(float gap) {
    Shape shape;
    shape.add_quad({0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    shape.add_quad({0, 0, 1}, {1, 0, 0}, {0, 1, 0});
    Scene scene = scene_of(shape);
    std::vector<glm::vec2>& set = scene.meshes[0].primitives[0].texcoords.emplace_back();
    for (const glm::vec3 p : shape.positions)
        set.emplace_back(0.1f + 0.4f * p.x + (0.4f + gap) * p.z, 0.1f + 0.4f * p.y);
    return scene;
}

void give_lightmap(Scene& scene) {
    scene.lightmap_images.emplace_back();
    scene.materials[0].lightmap = Lightmap{{.texcoord = 1}};
}

void expect_sound(const Scene& scene, double most_stretch = 1.05) {
    const AtlasInspection found = inspect_atlas(scene, 2);
    EXPECT_FALSE(found.overlaps);
    EXPECT_EQ(found.crowded, 0);
    EXPECT_LT(found.collapsed, 1e-6);
    EXPECT_LT(found.stretch, most_stretch);
}

TEST(InspectAtlas, MeasuresKnownCoordinates) {
    const auto inspect = [](float gap, uint32_t padding, glm::dvec3 scale = {1, 1, 1}) {
        Scene scene = two_squares(gap);
        scene.atlas_size = 100;
        scene.nodes[0].atlas = {AtlasBinding{1, {{}}}};
        scene.nodes[0].transform.scale = scale;
        return inspect_atlas(scene, padding);
    };
    const AtlasInspection apart = inspect(0.02f, 1);
    EXPECT_EQ(apart.charts, 2);
    EXPECT_NEAR(apart.utilization, 2 * 0.4 * 0.4, 1e-6);
    EXPECT_NEAR(apart.texels_per_metre, 40, 1e-4);
    EXPECT_NEAR(apart.stretch, 1, 1e-6);
    EXPECT_FALSE(apart.overlaps);
    EXPECT_EQ(apart.crowded, 0);

    EXPECT_NEAR(inspect(0.02f, 2).crowded, 2.0 / (40 + 2 + 40 + 2 * 2), 1e-9);  // both reach the two columns between
    EXPECT_NEAR(inspect(0.02f, 1, {4, 1, 1}).stretch, std::sqrt((16 + 1) / 2.0 / 4), 1e-6);
    EXPECT_TRUE(inspect(-0.02f, 1).overlaps);
    EXPECT_TRUE(inspect(0.2f, 1).overlaps);  // off the page
}

TEST(UnwrapScene, TheBuiltInInteriorGetsASoundAtlasThatIsThenKept) {
    Scene scene = interior_scene();
    const SceneAtlas atlas = unwrap(scene);
    expect_sound(scene);
    EXPECT_NEAR(inspect_atlas(scene, 2).utilization, atlas.utilization, 1e-3);
    EXPECT_TRUE(unwrap(scene, {.padding = 2}).kept);
}

TEST(UnwrapScene, AttributesAndMorphTargetsFollowTheSplitVertices) {
    const Shape ring = torus(16);
    Scene scene = scene_of(ring);
    Primitive& primitive = scene.meshes[0].primitives[0];
    primitive.targets = {{.positions = ring.positions}};
    for (const glm::vec3 position : ring.positions) primitive.colors.emplace_back(position, 1);
    scene.nodes[0].morph_weights = {0};

    EXPECT_EQ(unwrap(scene).texcoord, 1);
    EXPECT_GT(primitive.positions.size(), ring.positions.size());
    ASSERT_EQ(primitive.indices.size(), ring.indices.size());
    for (size_t i = 0; i < ring.indices.size(); ++i) {
        const glm::vec3 position = ring.positions[ring.indices[i]];
        const uint32_t vertex = primitive.indices[i];
        EXPECT_EQ(primitive.positions.at(vertex), position);
        EXPECT_EQ(primitive.targets[0].positions.at(vertex), position);
        EXPECT_EQ(primitive.colors.at(vertex), glm::vec4(position, 1));
        EXPECT_EQ(primitive.texcoords[0].at(vertex), glm::vec2{position});
    }
}

TEST(UnwrapScene, NodesAndInstancesOfOneMeshEachGetARegion) {
    Scene scene = scene_of(cube(), 3);
    scene.nodes[1].transform.scale = {2, 2, 2};
    scene.nodes[2].instances.resize(5);
    EXPECT_EQ(unwrap(scene).charts, 6 * 7);
    EXPECT_EQ(scene.meshes.size(), 1);
    EXPECT_EQ(scene.nodes[2].atlas.at(0)->regions.size(), 5);
    expect_sound(scene);
}

TEST(UnwrapScene, CopiesAMeshOnlyForNodesThatStretchItOutOfShape) {
    Scene scene = scene_of(cube(), 3);
    scene.nodes[0].transform.scale = {10, 3, 0.2};
    scene.nodes[1].transform.scale = {0.2, 3, 10};
    scene.nodes[2].transform.scale = {5, 1.5, 0.1};
    EXPECT_THAT(unwrap(scene).notices, ElementsAre(HasSubstr("copied")));
    EXPECT_EQ(scene.meshes.size(), 2);
    EXPECT_EQ(scene.nodes[2].mesh, 0);
    expect_sound(scene);
}

TEST(UnwrapScene, APrimitiveThatSpansPagesIsSplit) {
    Scene scene = scene_of(cube());
    scene.meshes[0].primitives.push_back({.topology = Topology::points, .indices = {0}, .positions = {{0, 0, 0}}});
    EXPECT_EQ(unwrap(scene, {.atlas = 100, .texels_per_metre = 40}).pages, 2);
    const std::vector<Primitive>& primitives = scene.meshes[0].primitives;
    ASSERT_EQ(primitives.size(), 3);
    EXPECT_EQ(primitives[1].topology, Topology::points);
    EXPECT_FALSE(scene.nodes[0].atlas[1]);
    EXPECT_EQ(primitives[0].indices.size() + primitives[2].indices.size(), 36);
    expect_sound(scene);
}

TEST(UnwrapScene, FollowsTheSettingsOfNodes) {
    Scene scene = scene_of(cube(), 4);
    scene.nodes[1].settings.texel_scale = 2;
    scene.nodes[2].settings.role = MeshRole::occluder;
    scene.nodes[3].settings.role = MeshRole::dynamic;
    EXPECT_EQ(unwrap(scene).charts, 12);
    EXPECT_NEAR(scene.nodes[1].atlas[0]->regions[0].scale.x / scene.nodes[0].atlas[0]->regions[0].scale.x, 2, 0.02);
    EXPECT_THAT(scene.nodes[2].atlas, IsEmpty());
}

TEST(UnwrapScene, KeepsGoodCoordinatesAndTheirLightmap) {
    for (const bool declared : {false, true}) {
        Scene scene = two_squares(0.01f);
        if (declared) give_lightmap(scene);
        const auto before = scene.meshes[0].primitives[0].texcoords;
        const SceneAtlas atlas = unwrap(scene);
        EXPECT_TRUE(atlas.kept);
        EXPECT_EQ(atlas.texcoord, 1);
        EXPECT_EQ(atlas.charts, 2);
        EXPECT_EQ(scene.meshes[0].primitives[0].texcoords, before);
        EXPECT_EQ(scene.materials[0].lightmap.has_value(), declared);
    }
}

TEST(UnwrapScene, ReplacesALightmapsCoordinatesThatDoNotSuit) {
    const auto expect_replaced = [](Scene scene, const UnwrapOptions& options, ExistingCoordinates existing = {}) {
        give_lightmap(scene);
        const SceneAtlas atlas = unwrap(scene, options, existing);
        EXPECT_EQ(atlas.texcoord, 1);
        EXPECT_THAT(atlas.notices, ElementsAre(HasSubstr("removed")));
        EXPECT_FALSE(scene.materials[0].lightmap);
        expect_sound(scene);
    };
    expect_replaced(two_squares(-0.1f), {});
    expect_replaced(two_squares(0.01f), {.atlas = 64});
    expect_replaced(two_squares(0.01f), {.atlas = 512, .padding = 8});
    expect_replaced(two_squares(0.01f), {.texels_per_metre = 20});
    expect_replaced(two_squares(0.01f), {}, ExistingCoordinates::replace);
    Scene shared = two_squares(0.01f);
    shared.nodes.push_back(shared.nodes[0]);
    expect_replaced(shared, {});
}

TEST(UnwrapScene, NeverOverwritesASetThatMayHaveAnotherUse) {
    Scene undeclared = two_squares(-0.1f);
    EXPECT_EQ(unwrap(undeclared).texcoord, 2);

    Scene textured = two_squares(-0.1f);
    give_lightmap(textured);
    textured.materials[0].emissive_texture = TextureSlot{.texcoord = 1};
    EXPECT_EQ(unwrap(textured).texcoord, 2);

    Scene bare = scene_of(cube());
    bare.meshes[0].primitives[0].texcoords.clear();
    bare.materials[0].base_color_texture = TextureSlot{};
    EXPECT_EQ(unwrap(bare).texcoord, 1);
    EXPECT_EQ(bare.meshes[0].primitives[0].texcoords[0], std::vector<glm::vec2>(24));
}

TEST(ShowTexelDensity, ASquareOfTheBoardIsEightTexelsWide) {
    Scene scene = scene_of(cube(), 2);
    unwrap(scene, {.atlas = 64});
    show_texel_density(scene);
    const Lightmap& lightmap = *scene.nodes[1].lightmaps.at(0);
    const AtlasRegion& region = scene.nodes[1].atlas[0]->regions[0];
    EXPECT_EQ(lightmap.texture.transform * glm::vec3(1, 1, 1), region.offset + region.scale);
    const Image& board = scene.lightmap_images.at(lightmap.texture.image);
    EXPECT_EQ(board.size, (Size{64, 64}));
    EXPECT_EQ(board.at(0, 0), board.at(7, 7));
    EXPECT_NE(board.at(7, 7), board.at(8, 7));
}

}  // namespace
}  // namespace sconce::test

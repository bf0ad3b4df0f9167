#include <cmath>
#include <numbers>

#include "refusal.hpp"
#include "sample.hpp"
#include "support/data.hpp"

namespace sconce::test {
namespace {

using Indices = std::vector<uint32_t>;
constexpr SceneOptions as_stored{.images = false, .complete_vertices = false};
constexpr float pi = std::numbers::pi_v<float>;

Primitive first_primitive(const fs::path& path) {
    return Document{path}.scene(as_stored).meshes.at(0).primitives.at(0);
}

TEST(GltfLoad, StripsFansAndLoopsBecomeLists) {
    const std::vector<Indices> by_mode{{0, 1, 2, 3}, {0, 1, 2, 3},       {0, 1, 1, 2, 2, 3, 3, 0}, {0, 1, 1, 2, 2, 3},
                                       {0, 1, 2},    {0, 1, 2, 1, 3, 2}, {1, 2, 0, 2, 3, 0}};
    Sample sample;
    sample.primitive().erase("indices");
    for (size_t mode = 0; mode < by_mode.size(); ++mode) {
        sample.primitive()["mode"] = mode;
        const Primitive primitive = first_primitive(sample.write());
        EXPECT_EQ(primitive.indices, by_mode[mode]);
        EXPECT_EQ(primitive.topology, mode == 0 ? Topology::points : mode < 4 ? Topology::lines : Topology::triangles);
    }
}

TEST(GltfLoad, ReadsInterleavedNormalizedAndSparseNumbers) {
    Sample sample;
    sample.attributes()["TEXCOORD_1"] =
        sample.accessor<int8_t>("VEC2", {9, 9, -128, 127, 9, 9, -127, 0, 9, 9, 0, 0, 9, 9, 0, 0}, true);
    sample.patch("/accessors/2", R"({"count": 4, "byteOffset": 2})").patch("/bufferViews/2", R"({"byteStride": 4})");
    sample.attributes()["COLOR_0"] = sample.accessor<uint16_t>("VEC3", {65535, 0, 13107}, true);
    sample.accessor<uint8_t>("SCALAR", {3});
    sample.patch("/accessors/3", R"({"count": 4, "bufferView": null, "sparse": {
        "count": 1, "values": {"bufferView": 3}, "indices": {"bufferView": 4, "componentType": 5121}}})");
    const Primitive primitive = first_primitive(sample.write());
    EXPECT_TRUE(primitive.texcoords[0].empty());
    EXPECT_EQ(primitive.texcoords[1], (std::vector<glm::vec2>{{-1, 1}, {-1, 0}, {0, 0}, {0, 0}}));
    EXPECT_EQ(primitive.colors[0], glm::vec4(0, 0, 0, 1));
    EXPECT_EQ(primitive.colors[3], glm::vec4(1, 0, 0.2f, 1));
}

TEST(GltfLoad, DropsUnusedVerticesAndMendsBrokenNormals) {
    Sample sample;
    sample.primitive()["indices"] = sample.accessor<uint8_t>("SCALAR", {3, 0, 2});
    sample.attributes()["NORMAL"] = sample.floats("VEC3", {0, 0, 0, 9, 9, 9, NAN, 0, 0, 5, 0, 0});
    const Primitive primitive = first_primitive(sample.write());
    EXPECT_EQ(primitive.indices, (Indices{2, 0, 1}));
    EXPECT_EQ(primitive.normals, (std::vector<glm::vec3>{{0, 0, 1}, {0, 0, 1}, {1, 0, 0}}));
}

TEST(GltfLoad, FindsFilesHoweverTheirNamesAreWritten) {
    Sample sample;
    sample.texture("sub/50% grün.png", Image{{5, 1}});
    sample.patch("", R"({"materials": [{"emissiveTexture": {"index": 0}}]})");
    for (const char* uri :
         {"sub/50%25%20gr%C3%BCn.png", "sub/50% grün.png", "sub\\50% grün.png", "./sub/../sub/50% grün.png"}) {
        sample.json["images"][0]["uri"] = uri;
        EXPECT_EQ(sample.load().images.at(0).size.width, 5) << uri;
    }
}

TEST(GltfLoad, ReadsMaterialsAndTheirExtensions) {
    Sample sample;
    sample.texture("fallback.png", Image{{1, 1}});
    sample.texture("better.webp", Image{{2, 1}});
    const Scene scene = sample
                            .patch("", R"({
        "samplers": [{"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648}],
        "textures": [{"source": 0, "sampler": 0, "extensions": {"EXT_texture_webp": {"source": 1}}}, {}],
        "materials": [{"alphaMode": "MASK", "emissiveFactor": [1, 0.5, 0], "normalTexture": {"index": 1},
            "occlusionTexture": {"index": 0, "extensions": {"KHR_texture_transform": {
                "offset": [10, 20], "rotation": 1.5707963268, "scale": [2, 3], "texCoord": 1}}},
            "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 100}, "KHR_materials_unlit": {},
                "KHR_materials_ior": {"ior": 2}, "KHR_materials_specular": {"specularFactor": 0.25},
                "KHR_materials_transmission": {"transmissionFactor": 0.75}, "ACME_glitter": {"index": 99}}}]})")
                            .load();
    const Material& material = scene.materials.at(0);
    EXPECT_EQ(material.emissive, glm::vec3(100, 50, 0));
    EXPECT_EQ(glm::vec3(material.ior, material.specular, material.transmission), glm::vec3(2, 0.25f, 0.75f));
    EXPECT_TRUE(material.unlit && material.alpha_mode == AlphaMode::mask && !material.normal_texture);
    const TextureSlot slot = material.occlusion_texture.value();
    EXPECT_EQ(scene.images.at(slot.image).size.width, 2);
    EXPECT_EQ(slot.sampler,
              (Sampler{Filter::nearest, Filter::linear, Filter::nearest, Wrap::clamp, Wrap::mirrored_repeat}));
    EXPECT_EQ(slot.texcoord, 1);
    // Counter-clockwise on an image whose v runs down.
    EXPECT_LT(glm::distance(slot.transform * glm::vec3{1, 1, 1}, glm::vec2{10 + 3, 20 - 2}), 1e-5f);
    EXPECT_EQ(scene.materials.at(scene.meshes[0].primitives[0].material).emissive, glm::vec3{0}) << "the default";
}

TEST(GltfLoad, PutsParentsFirstAndShowsOnlyTheDefaultScene) {
    Sample sample;
    const Scene scene = sample
                            .patch("", R"({"scene": 1, "scenes": [{"nodes": [2]}, {"nodes": [1]}], "nodes": [
        {"mesh": 0, "translation": [1, 0, 0], "extras": {"sconce": {"role": "occluder", "texelScale": 2}}},
        {"children": [0], "matrix": [-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 100000.001, 0, 0, 1], "extras": "note"},
        {"mesh": 0}]})")
                            .load();
    EXPECT_EQ(scene.nodes[1].source, 0);
    EXPECT_EQ(scene.nodes[1].settings.role, MeshRole::occluder);
    EXPECT_NEAR(bounds(scene, rest_pose(scene)).max.x, 99998.001, 1e-9);
    EXPECT_FALSE(scene.nodes[2].mesh);
}

TEST(GltfLoad, SkinsMorphsAndInstancesEndUpInTheirPlaces) {
    Sample sample;
    enrich(sample);
    const Scene scene = sample.patch("/meshes/0", R"({"weights": [0.5]})").load();
    const std::vector<Bounds> boxes = node_bounds(scene, pose_at(scene, 1));
    EXPECT_EQ(boxes[0].max, glm::dvec3(3, 1, 2));
    EXPECT_EQ(boxes[3].max, glm::dvec3(5, 1, 2));
    EXPECT_EQ(scene.meshes[0].primitives[0].tangents.at(0), glm::vec4(1, 0, 0, 1));
    EXPECT_EQ(scene.lights.at(0).range, 5);
}

TEST(GltfLoad, KeepsTheFourStrongestOfEightJoints) {
    Sample sample;
    const auto for_each_vertex = [&](const std::vector<float>& four) {
        std::vector<float> all;
        for (int i = 0; i < 4; ++i) all.insert(all.end(), four.begin(), four.end());
        return sample.floats("VEC4", all);
    };
    sample.attributes()["JOINTS_0"] = for_each_vertex({0, 1, 2, 3});
    sample.attributes()["JOINTS_1"] = for_each_vertex({4, 5, 6, 7});
    sample.attributes()["WEIGHTS_0"] = for_each_vertex({0.125f, 0.0625f, 0.125f, 0.0625f});
    sample.attributes()["WEIGHTS_1"] = for_each_vertex({0, 0.125f, 0.0625f, 0.125f});
    const Primitive primitive = first_primitive(sample.write());
    EXPECT_EQ(primitive.joints[2], glm::u16vec4(0, 5, 2, 7));
    EXPECT_EQ(primitive.weights[2], glm::vec4{0.25f});
}

/// The irradiance at a vertex, from the nearest texel.
float irradiance(const Scene& scene, const Lightmap& lightmap, size_t vertex) {
    const Image& image = scene.lightmap_images.at(lightmap.texture.image);
    const glm::vec2 uv = scene.meshes[0].primitives[0].texcoords.at(lightmap.texture.texcoord).at(vertex);
    return lightmap.intensity * image.at(uv.x * image.size.width, uv.y * image.size.height).g;
}

TEST(Lightmaps, TheSameCornerHoldsPiLuxInEveryFormat) {
    Image page{{16, 16}, {0, 0, 0, 1}};
    for (uint32_t i = 0; i < 64; ++i) page.at(i % 8, i / 8) = glm::vec4{1};
    for (const char* name : {"page.png", "page.jpg", "page.webp", "page.exr", "page.hdr", "page.jxl"}) {
        Sample sample;
        sample.texture(name, page, {.high_dynamic_range = true});
        sample.attributes()["NORMAL"] = 0;
        sample.attributes()["TEXCOORD_0"] = sample.floats("VEC2", {0.2f, 0.2f, 0.2f, 0.8f, 0.8f, 0.8f, 0.8f, 0.2f});
        sample.attributes()["TEXCOORD_1"] = sample.floats("VEC2", {0.2f, 0.8f, 0.8f, 0.8f, 0.8f, 0.2f, 0.2f, 0.2f});
        const Scene scene = sample
                                .patch("", R"({"materials": [
            {"extensions": {"KHR_lightmap": {"lightmapTexture": {"index": 0}, "intensity": 3.14159265}}},
            {"extensions": {"MOZ_lightmap": {"index": 0, "intensity": 3.14159265}}}]})")
                                .load();
        for (size_t vertex = 0; vertex < 4; ++vertex) {
            EXPECT_NEAR(irradiance(scene, *scene.materials[0].lightmap, vertex), vertex == 0 ? pi : 0, 0.03) << name;
            EXPECT_NEAR(irradiance(scene, *scene.materials[1].lightmap, vertex), vertex == 3 ? pi : 0, 0.03) << name;
        }
    }
}

TEST(Lightmaps, AreLinearUnlessTheySayOtherwiseAndMayBelongToANodeOrInstance) {
    Sample sample;
    sample.texture("page.png", to_image(ByteImage{{1, 1}, {51, 51, 51, 255}}, Encoding::srgb));
    sample.floats("VEC2", {0, 0, 0.5f, 0.25f});
    const Scene scene = sample
                            .patch("", R"({
        "materials": [{"extensions": {"KHR_lightmap": {"lightmapTexture": {"index": 0}}}}],
        "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"_LIGHTMAP_OFFSET": 2}},
            "KHR_lightmap": {"lightmaps": [{"primitive": 0, "lightmapTexture": {"index": 0}, "encoding": "srgb",
                                            "directionTexture": {"index": 0}}]}}}]})")
                            .load();
    const Lightmap own = scene.nodes[0].lightmaps.at(0).value();
    EXPECT_FLOAT_EQ(scene.lightmap_images.at(scene.materials[0].lightmap->texture.image).at(0, 0).r, 0.2f);
    EXPECT_NEAR(scene.lightmap_images.at(own.texture.image).at(0, 0).r, 0.0331, 1e-4);
    EXPECT_EQ(scene.images.at(own.direction.value().image).at(0, 0).r, 51);
    EXPECT_EQ(scene.nodes[0].instances.at(1).lightmap_transform * glm::vec3(1), glm::vec2(1.5f, 1.25f));
}

TEST(GltfLoad, Ktx2IsRefusedOnlyWhenItMustBeDrawn) {
    Sample sample;
    sample.texture("fallback.png", Image{{1, 1}});
    write_file(sample.folder / "wall.ktx2", "\xabKTX 20\xbb\r\n\x1a\n");
    sample.patch("/images/-", R"({"uri": "wall.ktx2"})").patch("/materials/0", R"({"emissiveTexture": {"index": 0}})");
    sample.patch("/textures/0", R"({"extensions": {"KHR_texture_basisu": {"source": 1}}})");
    EXPECT_EQ(sample.load().images.at(0).size.width, 1);
    const Document document{sample.patch("/textures/0", R"({"source": null})").write()};
    EXPECT_EQ(document.scene(as_stored).images.size(), 1);
    EXPECT_REFUSED(document.scene(), "wall.ktx2: is a KTX2 texture");
}

TEST(GltfLoad, EverySharedFileLoadsComplete) {
    SKIP_WITHOUT_DATA();
    for (const fs::path& path : shared_scenes()) {
        const Scene scene = Document{path}.scene({.images = path.stem() != "CesiumBalloonKTX2"});
        EXPECT_FALSE(bounds(scene, pose_at(scene, 0.3)).empty()) << path;
        for (const Mesh& mesh : scene.meshes) {
            for (const Primitive& primitive : mesh.primitives) {
                if (primitive.topology != Topology::triangles) continue;
                EXPECT_EQ(primitive.normals.size(), primitive.positions.size()) << path;
                EXPECT_TRUE(!scene.materials[primitive.material].normal_texture || !primitive.tangents.empty()) << path;
            }
        }
    }
}

/// Area-weighted means over the surface, which depend on no order: of the place, the facing and the coordinates.
glm::dvec4 fingerprint(const Scene& scene) {
    const auto node = std::ranges::find_if(scene.nodes, [](const Node& node) { return node.mesh.has_value(); });
    const glm::dmat4 world = rest_pose(scene).world[node - scene.nodes.begin()];
    const Primitive& primitive = scene.meshes[0].primitives[0];
    const glm::mat3x2 uv_transform = scene.materials[0].base_color_texture->transform;
    const auto place = [&](size_t i) {
        return glm::dvec3{world * glm::dvec4{primitive.positions[primitive.indices[i]], 1}};
    };
    glm::dvec4 sum{0};
    for (size_t i = 0; i < primitive.indices.size(); ++i) {
        const size_t first = i - i % 3;
        const glm::dvec3 area = glm::cross(place(first + 1) - place(first), place(first + 2) - place(first)) / 6.0;
        const glm::vec2 uv = uv_transform * glm::vec3{primitive.texcoords[0][primitive.indices[i]], 1};
        const double facing = glm::dot(area, glm::dvec3{primitive.normals[primitive.indices[i]]});
        sum += glm::dvec4{glm::dot(area, place(i)), facing, glm::dvec2{uv} * glm::length(area)};
    }
    return sum;
}

TEST(GltfLoad, CompressedDucksMatchThePlainOne) {
    SKIP_WITHOUT_DATA();
    const glm::dvec4 plain = fingerprint(load_scene(data_path("gltf/Duck.glb")));
    for (const char* name : {"gltf/DuckDraco/Duck.gltf", "gltf/DuckMeshopt.glb", "gltf/DuckQuantized/Duck.gltf"}) {
        EXPECT_LT(glm::distance(fingerprint(load_scene(data_path(name))) / plain, glm::dvec4{1}), 0.005) << name;
    }
}

TEST(GltfLoad, GeneratedTangentsMatchAnExportersOwn) {
    SKIP_WITHOUT_DATA();
    const Primitive exported = first_primitive(data_path("gltf/AlphaBlendModeTest/AlphaBlendModeTest.gltf"));
    Primitive generated = exported;
    generate_tangents(generated, {});
    for (size_t i = 0; i < exported.indices.size(); ++i) {
        EXPECT_LT(glm::distance(generated.tangents[generated.indices[i]], exported.tangents.at(exported.indices[i])),
                  0.01f);
    }
}

}  // namespace
}  // namespace sconce::test

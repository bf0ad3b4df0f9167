// Baked light in glTF files. The light is painted, so these need no GPU.
#include <sconce/interior.hpp>
#include <sconce/unwrap.hpp>

#include <glm/geometric.hpp>

#include "apps/workshop.hpp"
#include "io/refusal.hpp"
#include "io/sample.hpp"
#include "support/data.hpp"
#include "support/validator.hpp"

namespace sconce::test {
namespace {

constexpr SceneOptions as_stored{.images = false, .complete_vertices = false};

/// Tells apart the pages, both sides, and all four corners.
glm::vec3 painted_light(uint32_t page, glm::vec2 uv, bool back = false) {
    return glm::vec3{1 + 2 * uv.x, 1 + 2 * uv.y, 2} * std::pow(1.5f, float(page)) * (back ? 0.1f : 1);
}

void paint_pages(Scene& scene, uint32_t pages) {
    const uint32_t size = scene.atlas_size;
    scene.lightmap_images.assign(2 * pages, Image{{size, size}});
    for (uint32_t i = 0; i < 2 * pages; ++i) {
        scene.images.emplace_back(Size{size, size}, glm::u8vec4{40 + 10 * (i % 20), 128, 200, 255});
        for (uint32_t texel = 0; texel < size * size; ++texel) {
            const glm::vec2 uv = (glm::vec2{texel % size, texel / size} + 0.5f) / float(size);
            scene.lightmap_images[i].pixels[texel] = {painted_light(i % pages, uv, i >= pages), 1};
        }
    }
}

/// Does to a file what a bake with directions and backs does, and returns the scene.
Scene paint(Document& document, const UnwrapOptions& options, ImageFormat format = ImageFormat::jpeg,
            BakedLighting lighting = {}) {
    Scene scene = document.scene(as_stored);
    const SceneAtlas atlas = unwrap(scene, options);
    const auto directions = Index(scene.images.size());
    paint_pages(scene, atlas.pages);
    scene.baked = std::move(lighting);
    for (Node& node : scene.nodes) {
        if (node.light) node.baked_mode = LightMode::baked;
        node.lightmaps.assign(node.atlas.size(), {});
        for (size_t i = 0; i < node.atlas.size(); ++i) {
            if (!node.atlas[i]) continue;
            const auto& [texcoord, regions] = *node.atlas[i];
            const auto& [page, offset, scale] = regions[0];
            const glm::mat3x2 place{{scale.x, 0}, {0, scale.y}, offset};
            const auto slot = [&](Index image) {
                return TextureSlot{image, {}, texcoord, node.instances.empty() ? place : glm::mat3x2{1}};
            };
            node.lightmaps[i] = {slot(page), 1, slot(directions + page), atlas.pages + page,
                                 directions + atlas.pages + page};
            node.lightmaps[i]->follows_atlas = !node.instances.empty();
        }
    }
    document.store_bake(scene, atlas.changes, {.format = format});
    return scene;
}

/// By a rounded point of the world, the light on the front and on the back.
using Readings = std::map<std::array<long, 3>, std::array<glm::vec3, 2>>;

/// `read(node, primitive, instance, coordinates)` at the middle of each triangle in the atlas.
template <typename Read>
Readings readings_of(const Scene& scene, const Read& read) {
    Readings readings;
    const Pose pose = rest_pose(scene);
    for (size_t n = 0; n < scene.nodes.size(); ++n) {
        const Node& node = scene.nodes[n];
        for (size_t p = 0; p < node.atlas.size(); ++p) {
            const Primitive& primitive = scene.meshes[*node.mesh].primitives[p];
            for (size_t k = 0; node.atlas[p] && k < node.atlas[p]->regions.size(); ++k) {
                const glm::dmat4 world =
                    pose.world[n] * glm::dmat4{node.instances.empty() ? 1 : node.instances[k].transform};
                for (size_t i = 0; i < primitive.indices.size(); i += 3) {
                    const auto middle = [&](const auto& values) {
                        return (values[primitive.indices[i]] + values[primitive.indices[i + 1]] +
                                values[primitive.indices[i + 2]]) /
                               3.0f;
                    };
                    const glm::dvec4 point = world * glm::dvec4{middle(primitive.positions), 1} * 1000.0;
                    readings[{std::lround(point.x), std::lround(point.y), std::lround(point.z)}] =
                        read(node, p, k, middle(primitive.texcoords[node.atlas[p]->texcoord]));
                }
            }
        }
    }
    return readings;
}

/// Reads `loaded` as KHR_lightmap says to.
void expect_painted(const Scene& painted, const Scene& loaded) {
    const Readings expected =
        readings_of(painted, [](const Node& node, size_t primitive, size_t instance, glm::vec2 uv) {
            const auto& [page, offset, scale] = node.atlas[primitive]->regions[instance];
            return std::array{painted_light(page, offset + scale * uv), painted_light(page, offset + scale * uv, true)};
        });
    const Readings found = readings_of(loaded, [&](const Node& node, size_t primitive, size_t instance, glm::vec2 uv) {
        const Lightmap& lightmap = node.lightmaps.at(primitive).value();
        EXPECT_EQ(lightmap.texture.texcoord, node.atlas[primitive]->texcoord);
        uv = lightmap.texture.transform * glm::vec3{uv, 1};
        if (!node.instances.empty()) uv = node.instances[instance].lightmap_transform * glm::vec3{uv, 1};
        const glm::uvec2 texel = uv * float(loaded.atlas_size);
        const auto light = [&](Index image) {
            return lightmap.intensity * glm::vec3{loaded.lightmap_images[image].at(texel.x, texel.y)};
        };
        return std::array{light(lightmap.texture.image), light(lightmap.back_image.value())};
    });
    ASSERT_EQ(found.size(), expected.size());
    ASSERT_FALSE(found.empty());
    for (const auto& [point, sides] : expected) {
        for (const int side : {0, 1}) EXPECT_LT(glm::length(found.at(point)[side] / sides[side] - 1.0f), 0.08f);
    }
}

/// The lengths of the file's lists.
Json census_of(const fs::path& path) {
    Json json = read_json(path);
    for (Json& value : json) value = value.size();
    return json;
}

/// Two primitives, of which the second lies 2 m in front: five instances of them, and one plain node.
Sample& crowd(Sample& sample) {
    Json second = sample.primitive();
    second["attributes"]["POSITION"] = sample.floats("VEC3", {0, 0, 2, 1, 0, 2, 1, 1, 2, 0, 1, 2});
    sample.patch("/accessors/2", R"({"min": [0, 0, 2], "max": [1, 1, 2]})");
    sample.json["meshes"][0]["primitives"].push_back(second);
    sample.floats("VEC3", {2, 0, 0, 4, 0, 0, 6, 0, 0, 8, 0, 0, 10, 0, 0});
    sample.accessor<uint8_t>("SCALAR", {2, 4, 6, 8, 10});
    return sample.patch("", R"({"extensionsUsed": ["EXT_mesh_gpu_instancing"], "scenes": [{"nodes": [0, 1]}], "nodes": [
        {"mesh": 0}, {"mesh": 0, "name": "row", "translation": [0, 5, 0], "extensions": {"EXT_mesh_gpu_instancing": {
            "attributes": {"TRANSLATION": 3, "_ID": 4}}}}]})");
}

struct StoredBake : Workshop {};

TEST_F(StoredBake, EachFormatComesBackOnTheRightTexelsWithAllItsSettings) {
    Sample sample;
    enrich(sample);
    const BakedLighting lighting{.environment_image = Image{{16, 8}, {9000, 5000, 3000, 1}},
                                 .sun = Sun{{0, 0.6f, 0.8f}, 1e5f},
                                 .sun_mode = LightMode::baked,
                                 .light_scale = 0.25f,
                                 .lightmap_padding = 3};
    std::vector<fs::path> files;
    for (const ImageFormat format : {ImageFormat::jpeg, ImageFormat::jpeg_xl, ImageFormat::exr}) {
        Document document{sample.write()};
        const Scene painted = paint(document, {.atlas = 64}, format, lighting);
        document.save(files.emplace_back(folder / (to_string(format) + ".gltf")));
        Document{files.back()}.save(folder / (to_string(format) + ".glb"));
        const Scene loaded = load_scene(files.emplace_back(folder / (to_string(format) + ".glb")));
        expect_painted(painted, loaded);

        const BakedLighting& stored = loaded.baked.value();
        EXPECT_LT(relative_error(stored.environment_image.value(), *lighting.environment_image), 0.01);
        EXPECT_EQ(std::tie(stored.sun, stored.sun_mode, stored.light_scale, stored.lightmap_padding),
                  std::tie(lighting.sun, lighting.sun_mode, lighting.light_scale, lighting.lightmap_padding));
        EXPECT_EQ(loaded.nodes[1].baked_mode, LightMode::baked);
        EXPECT_EQ(loaded.nodes[0].baked_mode, LightMode::automatic);
        const Lightmap& lightmap = loaded.nodes.back().lightmaps.at(0).value();
        EXPECT_NEAR(loaded.images[lightmap.direction.value().image].at(9, 9).r, 40, 2);
        EXPECT_NEAR(loaded.images[lightmap.back_direction_image.value()].at(9, 9).r, 50, 2);

        const Json json = read_json(files.back());
        for (const char* key : {"materials", "skins", "cameras", "scenes"}) EXPECT_EQ(json[key], sample.json[key]);
        EXPECT_FALSE(json.contains("extensionsRequired"));
    }
    EXPECT_TRUE(are_valid_gltf(files));
}

TEST_F(StoredBake, InstancesOnSeveralPagesEachGetTheirOwnLight) {
    Sample sample;
    std::vector<fs::path> files;
    // All on one page; each instance on one; and each primitive of each instance on one.
    for (const float density : {5.0f, 24.0f, 50.0f}) {
        Document document{(files.empty() ? crowd(sample) : sample).write()};
        const UnwrapOptions options{.atlas = 64, .texels_per_metre = density};
        const Scene painted = paint(document, options);
        document.save(files.emplace_back(folder / (std::to_string(density) + ".glb")));
        const Scene loaded = load_scene(files.back());
        expect_painted(painted, loaded);
        EXPECT_EQ(loaded.nodes.size() > 2, density > 5);

        Document again{files.back()};
        const Scene repainted = paint(again, options);
        again.save(folder / "again.glb");
        expect_painted(repainted, load_scene(folder / "again.glb"));
        EXPECT_EQ(census_of(folder / "again.glb"), census_of(files.back()));
    }
    EXPECT_TRUE(are_valid_gltf(files));
}

TEST_F(StoredBake, BakingAgainLeavesNothingOfTheEarlierBake) {
    for (const bool has_unknown_extension : {false, true}) {
        Sample sample;
        enrich(sample);
        if (has_unknown_extension) sample.json["extensionsUsed"].push_back("ACME_numbers");
        Document{sample.write()}.save(folder / "plain.glb");
        Document once{folder / "plain.glb"}, twice{folder / "plain.glb"};
        paint(once, {.atlas = 64}, ImageFormat::jpeg, {.environment_color = {{1, 2, 3}}});
        once.save(folder / "once.glb");
        paint(twice, {.atlas = 64}, ImageFormat::exr, {.environment_image = Image{{8, 4}, {1, 1, 1, 1}}, .sun = Sun{}});
        twice.save(folder / "twice.glb");
        twice = Document{folder / "twice.glb"};
        paint(twice, {.atlas = 64}, ImageFormat::jpeg, {.environment_color = {{1, 2, 3}}});
        twice.save(folder / "twice.glb");

        EXPECT_EQ(census_of(folder / "twice.glb"), census_of(folder / "once.glb"));
        EXPECT_NEAR(fs::file_size(folder / "twice.glb"), fs::file_size(folder / "once.glb"), 64);
        const BakedLighting stored = load_scene(folder / "twice.glb").baked.value();
        EXPECT_EQ(stored.environment_color, (std::array<float, 3>{1, 2, 3}));
        EXPECT_FALSE(stored.sun);
    }
}

TEST_F(StoredBake, ASkyKeepsItsSunAndLosesNothingInLaterBakes) {
    Image sky{{64, 32}};
    for (size_t i = 0; i < sky.pixels.size(); ++i)
        sky.pixels[i] = {glm::vec3{0.4f, 0.6f, 1} * float(2 + std::sin(i * i)), 0};
    sky.at(21, 10) = {90000, 80000, 60000, 0};
    Sample sample;
    Document document{sample.write()};
    paint(document, {.atlas = 16}, ImageFormat::jpeg, {.environment_image = sky});
    const BakedLighting stored = document.scene().baked.value();
    EXPECT_NEAR(luminance(stored.environment_image.value().at(21, 10)) / luminance(sky.at(21, 10)), 1, 0.02);

    paint(document, {.atlas = 16}, ImageFormat::jpeg, stored);
    EXPECT_TRUE(document.scene().baked.value().environment_image == stored.environment_image);
}

TEST_F(StoredBake, EveryKindOfFileStaysValid) {
    SKIP_WITHOUT_DATA();
    std::vector<fs::path> files;
    for (const fs::path& path : shared_scenes()) {
        if (path.string().find("/scenes/") != std::string::npos && path.stem() != "cornell_box") continue;
        Document document{path};
        const std::vector<std::string> extensions = document.extensions();
        paint(document, {.atlas = 64, .padding = 1});
        const fs::path output = folder / (std::to_string(files.size()) + path.stem().string() + ".glb");
        document.save(output);
        EXPECT_TRUE(Document{output}.scene(as_stored).baked) << path;
        for (const std::string& name : extensions)
            EXPECT_EQ(std::ranges::count(document.extensions(), name), name != "MOZ_lightmap") << path;
        if (path.stem() != "CesiumBalloonKTX2") files.push_back(output);  // It has an error as published.
    }
    EXPECT_TRUE(are_valid_gltf(files));
}

TEST_F(StoredBake, DamageAndLaterVersionsAreRefusedByName) {
    Sample sample;
    Document document{sample.write()};
    paint(document, {.atlas = 16}, ImageFormat::jpeg, {.environment_image = Image{{8, 4}, {1, 1, 1, 1}}, .sun = Sun{}});
    document.save(folder / "lit.gltf");
    const std::string bake = "/extensions/SCONCE_bake", binding = "/nodes/0/extensions/KHR_lightmap/lightmaps/0";
    const std::string texture = "/textures/0/extensions/SCONCE_texture_ultrahdr";
    const std::tuple<std::string, Json, const char*> cases[] = {
        {bake + "/version", 2, "SCONCE_bake has version 2, and this Sconce reads up to 1: update Sconce"},
        {bake + "/version", nullptr, "version is missing"},
        {texture + "/version", 7, "SCONCE_texture_ultrahdr has version 7"},
        {texture + "/source", 99, "source is 99"},
        {texture + "/source", nullptr, "source is missing"},
        {bake + "/lightScale", -1, "lightScale must not be negative"},
        {bake + "/sun/direction", {0, 0, 0}, "must point somewhere"},
        {bake + "/sun/mode", "loud", "must be one of"},
        {bake + "/environmentTexture/index", 2, "has no HDR image"},
        {binding + bake + "/backTexture/index", 99, "backTexture.index is 99"},
        {"/images/0/uri", "plain.jpg", "plain.jpg: is a plain JPEG"},
    };
    write_image(folder / "plain.jpg", Image{{16, 16}, {1, 1, 1, 1}});
    for (const auto& [pointer, value, words] : cases) {
        Json json = read_json(folder / "lit.gltf");
        json[Json::json_pointer{pointer}] = value;
        write_file(folder / "damaged.gltf", json.dump());
        EXPECT_REFUSED(load_scene(folder / "damaged.gltf"), words) << pointer;
    }
}

TEST_F(StoredBake, LoosePagesReplaceOnlyTheirOwn) {
    Sample sample;
    Document document{crowd(sample).write()};
    paint(document, {.atlas = 64}, ImageFormat::exr);
    write_file(folder / "pages/lightmap-0.exr", "someone else's");
    EXPECT_EQ(document.save_lightmaps(folder / "pages").size(), 5);
    EXPECT_EQ(text_of(folder / "pages/lightmap-0.exr"), "someone else's");

    const Scene painted = paint(document, {.atlas = 64});
    document.save_lightmaps(folder / "pages");
    EXPECT_EQ(std::distance(fs::directory_iterator{folder / "pages"}, {}), 6);
    const Json entry = read_json(folder / "pages/lightmaps.json")["bindings"].back();
    EXPECT_EQ(entry["name"], "row");
    EXPECT_EQ(entry["places"][3]["offset"][0], painted.nodes[1].atlas[1]->regions[3].offset.x);
    const Image page = read_image(folder / "pages" / entry["image"].get<std::string>());
    EXPECT_NEAR(page.at(63, 0).r * entry["intensity"].get<float>(), 3, 0.1);

    write_file(folder / "other/lightmaps.json", "{}");
    EXPECT_REFUSED(document.save_lightmaps(folder / "other"), "is not an index of Sconce's");
}

TEST_F(StoredBake, AnExportedSceneIsValidAndLoadsAsItWas) {
    Sample sample;
    enrich(sample);
    std::vector<fs::path> files;
    for (const Scene& scene : {sample.load(), interior_scene()}) {
        Document{scene}.save(files.emplace_back(folder / (std::to_string(files.size()) + ".glb")));
        const Scene loaded = load_scene(files.back());
        const Bounds box = bounds(scene, pose_at(scene, 1.3)), loaded_box = bounds(loaded, pose_at(loaded, 1.3));
        EXPECT_LT(glm::distance(box.min, loaded_box.min) + glm::distance(box.max, loaded_box.max), 1e-5);
        EXPECT_EQ(loaded.lights.size(), scene.lights.size());
        for (size_t i = 0; i < scene.materials.size(); ++i) {
            const Material &material = scene.materials[i], &copy = loaded.materials.at(i);
            EXPECT_LT(glm::distance(material.emissive, copy.emissive), 1e-3);
            EXPECT_EQ(std::tie(material.base_color, material.roughness, material.transmission, material.double_sided),
                      std::tie(copy.base_color, copy.roughness, copy.transmission, copy.double_sided));
            if (!material.base_color_texture) continue;
            const TextureSlot &slot = *material.base_color_texture, &other = copy.base_color_texture.value();
            EXPECT_TRUE(scene.images[slot.image] == loaded.images[other.image]);
            EXPECT_LT(glm::length((slot.transform - other.transform) * glm::vec3{1, 2, 3}), 1e-4);
        }
    }
    EXPECT_TRUE(are_valid_gltf(files));
}

}  // namespace
}  // namespace sconce::test

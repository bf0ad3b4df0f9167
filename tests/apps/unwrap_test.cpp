#include <sconce/unwrap.hpp>

#include <glm/geometric.hpp>

#include "apps/workshop.hpp"
#include "io/sample.hpp"
#include "support/data.hpp"
#include "support/validator.hpp"

namespace sconce::test {
namespace {

constexpr SceneOptions as_stored{.images = false, .complete_vertices = false};

struct UnwrapCommand : Workshop {
    [[nodiscard]] Json unwrap(const fs::path& input, const std::string& output, const std::string& options = "") const {
        return succeed("sconce unwrap '" + input.string() + "' -o " + output + " " + options);
    }

    /// Checks the atlas in the file against the report, and returns the scene.
    Scene expect_sound(const Json& report) const {
        Scene scene = Document{folder / report["output"].get<std::string>()}.scene(as_stored);
        const AtlasInspection found = inspect_atlas(scene, 2);
        EXPECT_FALSE(found.overlaps);
        EXPECT_EQ(found.crowded, 0);
        EXPECT_LT(found.collapsed, 1e-5);
        EXPECT_EQ(found.pages, report["pages"]);
        EXPECT_NEAR(found.utilization, report["utilization"], 1e-3);
        return scene;
    }
};

/// The sum of the positions of all corners.
glm::dvec3 checksum(const Scene& scene) {
    glm::dvec3 sum{0};
    for (const Node& node : scene.nodes) {
        if (!node.mesh) continue;
        for (const Primitive& primitive : scene.meshes[*node.mesh].primitives) {
            for (const uint32_t vertex : primitive.indices) sum += glm::abs(glm::dvec3{primitive.positions[vertex]});
        }
    }
    return sum;
}

TEST_F(UnwrapCommand, AddsCoordinatesAndKeepsTheRest) {
    Sample sample;
    enrich(sample);
    const Json report = unwrap(sample.write(), "out.glb", "--atlas 128");
    EXPECT_EQ(report["texcoord"], 1);
    EXPECT_EQ(report["charts"], 2);  // two instances; the skinned node's role is dynamic
    EXPECT_GT(report["seconds"], 0);
    const Scene scene = expect_sound(report);
    EXPECT_EQ(scene.atlas_size, 128);
    EXPECT_EQ(scene.meshes.size(), 1);

    const Json json = read_json(folder / "out.glb");
    for (const char* key : {"materials", "skins", "cameras", "textures", "scenes"})
        EXPECT_EQ(json[key], sample.json[key]);
    EXPECT_TRUE(json["meshes"][0]["primitives"][0]["attributes"].contains("_HEAT"));
    EXPECT_EQ(scene.meshes[0].primitives[0].targets.size(), 1);
    EXPECT_TRUE(are_valid_gltf({folder / "out.glb"}));

    EXPECT_EQ(unwrap("out.glb", "again.glb")["kept"], true);
    EXPECT_EQ(read_json(folder / "again.glb"), json);
    const Json replaced = unwrap("out.glb", "out.glb", "--replace --texels-per-metre 10");
    EXPECT_EQ(replaced["texcoord"], 1);
    EXPECT_NEAR(inspect_atlas(expect_sound(replaced), 2).texels_per_metre, 10, 0.1);
}

TEST_F(UnwrapCommand, ALightmapGoesOnlyWhenItNoLongerFits) {
    Sample sample;
    sample.texture("light.png", Image{{4, 4}, {1, 1, 1, 1}});
    sample.texture("wall.png", Image{{4, 4}, {1, 0, 0, 1}});
    sample.attributes()["TEXCOORD_0"] = sample.attributes()["TEXCOORD_1"] =
        sample.floats("VEC2", {0, 0, 1, 0, 1, 1, 0, 1});
    sample.primitive()["material"] = 0;
    sample.patch("", R"({"extensionsUsed": ["KHR_lightmap"], "materials": [{"emissiveTexture": {"index": 1},
        "extensions": {"KHR_lightmap": {"lightmapTexture": {"index": 0, "texCoord": 1}}}}]})");
    EXPECT_EQ(unwrap(sample.write(), "kept.glb")["kept"], true);
    EXPECT_TRUE(load_scene(folder / "kept.glb").materials[0].lightmap);

    // A second node would share the first one's texels, and stretches the mesh out of shape too.
    sample.patch("", R"({"scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0}, {"mesh": 0, "scale": [5, 1, 1]}]})");
    const Outcome outcome = run(folder, "sconce unwrap '" + sample.write().string() + "' -o new.glb --json");
    EXPECT_NE(outcome.err.find("is removed"), std::string::npos);
    EXPECT_LT(inspect_atlas(expect_sound(outcome.json()), 2).stretch, 1.01);
    const Scene scene = load_scene(folder / "new.glb");
    EXPECT_FALSE(scene.materials[0].lightmap);
    EXPECT_EQ(scene.images.at(scene.materials[0].emissive_texture->image).pixels[0], glm::u8vec4(255, 0, 0, 255));
    const Json json = read_json(folder / "new.glb");
    EXPECT_EQ(json["images"].size(), 1);
    EXPECT_EQ(json["extensionsUsed"], Json::array({"SCONCE_atlas"}));
    EXPECT_TRUE(are_valid_gltf({folder / "new.glb"}));
}

TEST_F(UnwrapCommand, AnAtlasThatAnotherProgramLeftStaleIsMadeAgain) {
    std::ignore = unwrap("card.gltf", "out.gltf");
    Json json = read_json(folder / "out.gltf");
    json["animations"][0]["channels"][0]["target"]["node"] = 1;
    json["nodes"][0]["extensions"]["SCONCE_atlas"]["bindings"][0]["texCoord"] = 5;
    write_file(folder / "out.gltf", json.dump());
    EXPECT_EQ(unwrap("out.gltf", "again.glb")["kept"], false);
}

TEST_F(UnwrapCommand, RefusesWhatCannotWork) {
    expect_refusal("sconce unwrap card.gltf -o out.png", 2, ".glb");
    expect_refusal("sconce unwrap card.gltf -o out.glb --atlas 4", 2, "--atlas");
    expect_refusal("sconce unwrap card.gltf -o out.glb --atlas 32 --padding 5", 2, "--padding");
    expect_refusal("sconce unwrap card.gltf -o out.glb --texels-per-metre 1e6", 1, "fewer texels per metre");
    EXPECT_FALSE(fs::exists(folder / "out.glb"));
}

TEST_F(UnwrapCommand, TheDensityViewHasASquareForEveryEightTexels) {
    // The card is 2 m wide, so 32 texels and 2 of padding: its rows cross four borders between squares.
    std::ignore = unwrap("card.gltf", "out.glb", "--texels-per-metre 16");
    std::ignore = succeed("sconce render out.glb -o view.exr --size 128x128 --frames 1 --view texel-density");
    const Image image = read_image(folder / "view.exr");
    int borders = 0;
    for (uint32_t x = 34; x < 95; ++x) borders += (image.at(x, 64).r > 0.42f) != (image.at(x - 1, 64).r > 0.42f);
    EXPECT_EQ(borders, 4);
}

TEST_F(UnwrapCommand, SharedFilesGetASoundAtlasAndStayValid) {
    SKIP_WITHOUT_DATA();
    std::vector<fs::path> files;
    for (const fs::path& source : shared_scenes()) {
        if (source.stem() == "sponza" || source.stem() == "grey_white_room") continue;  // the harness has these
        SCOPED_TRACE(source);
        const std::string output = std::to_string(files.size()) + ".glb";
        const glm::dvec3 before = checksum(Document{source}.scene(as_stored));
        const Json report = unwrap(source, output, "--replace");
        EXPECT_LT(glm::distance(checksum(expect_sound(report)), before), 1e-9 * glm::length(before));
        if (source.stem() != "CesiumBalloonKTX2") files.push_back(folder / output);  // invalid as published
    }
    EXPECT_TRUE(are_valid_gltf(files));
}

}  // namespace
}  // namespace sconce::test

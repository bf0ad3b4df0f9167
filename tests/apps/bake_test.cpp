#include <glm/geometric.hpp>

#include <numbers>

#include "apps/workshop.hpp"
#include "io/sample.hpp"
#include "support/validator.hpp"

namespace sconce::test {
namespace {

const std::string quickly = " --atlas 32 --samples 16 --without probe-grid,reflection-probes";
const std::string from_the_front = " --eye 0.5,0.5,0.4 --target 0.5,0.5,0 --size 16x16";

struct BakeCommand : Workshop {
    /// white.glb: a matte white square from (0, 0, 0) to (1, 1, 0), which faces +z.
    BakeCommand() {
        sample.patch("/meshes/0/primitives/0", R"({"material": 0})");
        sample.patch("", R"({"extensionsUsed": ["KHR_materials_specular"], "materials": [{
            "pbrMetallicRoughness": {"metallicFactor": 0}, "extensions": {"KHR_materials_specular": {"specularFactor": 0}}}]})");
        Document{sample.write()}.save(folder / "white.glb");
    }

    [[nodiscard]] Image render(const std::string& arguments) const {
        std::ignore = succeed("sconce render -o picture.exr" + from_the_front + " " + arguments);
        return read_image(folder / "picture.exr");
    }

    Sample sample;
};

TEST_F(BakeCommand, AWhiteSquareUnderASkyOfOneHoldsPiAndShadesToOne) {
    const Json report = succeed("sconce bake white.glb -o lit.glb --env 1,1,1 --lightmaps pages" + quickly);
    EXPECT_EQ(report["charts"], 1);
    EXPECT_EQ(report["pages"], 1);
    EXPECT_GT(report["seconds"], 0);
    EXPECT_TRUE(are_valid_gltf({folder / "lit.glb"}));

    const Json binding = read_json(folder / "pages/lightmaps.json")["bindings"][0];
    const Image page = read_image(folder / "pages" / binding["image"].get<std::string>());
    EXPECT_NEAR(page.at(16, 16).g * binding["intensity"].get<float>(), std::numbers::pi, 0.03);
    EXPECT_NEAR(render("lit.glb --frames 1 --env 0,0,0").at(8, 8).g, 1, 0.015);
    EXPECT_NEAR(render("lit.glb --reference --samples 16 --view diffuse").at(8, 8).g, 1, 0.015);  // by its stored sky

    const Json info = succeed("sconce info lit.glb");
    EXPECT_EQ(info["lightmaps"], 1);
    EXPECT_EQ(info["environment"], "1,1,1");
}

TEST_F(BakeCommand, ALitCornerStaysWhereItIsAndBakingAgainKeepsTheSky) {
    // The first set of coordinates is mirrored, and the lamp is over the corner at (1, 1).
    sample.attributes()["TEXCOORD_0"] = sample.floats("VEC2", {1, 0, 0, 0, 0, 1, 1, 1});
    sample.json["extensionsUsed"].push_back("KHR_lights_punctual");
    sample.patch(
        "", R"({"scenes": [{"nodes": [0, 1]}], "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},
        "nodes": [{"mesh": 0}, {"translation": [1, 1, 0.5], "extensions": {"KHR_lights_punctual": {"light": 0}}}]})");
    Document{sample.write()}.save(folder / "lamp.glb");
    write_image(folder / "sky.jpg", Image{{16, 8}, {3, 3, 3, 1}}, {.high_dynamic_range = true});
    std::ignore = succeed("sconce bake lamp.glb -o lamp.glb --env sky.jpg --light-scale 100 --format exr" + quickly);
    std::ignore = succeed("sconce bake lamp.glb -o lamp.glb --lights baked" + quickly);
    EXPECT_EQ(succeed("sconce info lamp.glb")["baked_lights"], 1);

    // 3 from the sky, and I h / (pi r^3) from the lamp.
    Image expected{{16, 16}};
    for (uint32_t i = 0; i < expected.pixels.size(); ++i) {
        const glm::vec2 screen = (glm::vec2{i % 16, 15 - i / 16} + 0.5f) / 8.0f - 1.0f;
        const glm::vec3 to_lamp{0.5f - screen * 0.4f / std::sqrt(3.0f), 0.5f};
        expected.pixels[i] = glm::vec4(3 + 50 / (std::numbers::pi * std::pow(glm::dot(to_lamp, to_lamp), 1.5)));
    }
    EXPECT_LT(relative_error(render("lamp.glb --frames 1"), expected, 4), 0.03);
}

TEST_F(BakeCommand, RefusalsComeBeforeTheWorkAndKeepTheOutput) {
    write_file(folder / "out.glb", "earlier");
    const std::string command = "sconce bake white.glb -o out.glb ";
    expect_refusal(command + "--format png", 2, "ultrahdr");
    expect_refusal(command + "--without fog", 2, "probe-grid");
    expect_refusal(command + "--without lightmap --lightmaps pages", 2, "cannot go with");
    expect_refusal(command + "--atlas 16 --padding 3", 2, "an eighth");
    expect_refusal(command + "--env missing.hdr", 1, "missing.hdr");
    expect_refusal("sconce bake white.glb -o out.png", 2, ".glb or .gltf");
    expect_refusal("sconce bake white.glb -o out.glb/inside.glb", 1, "out.glb/inside.glb");

    write_file(sample.folder / "wall.ktx2", "\xabKTX 20\xbb\r\n\x1a\n");
    sample.patch(
        "", R"({"images": [{"uri": "wall.ktx2"}], "textures": [{"extensions": {"KHR_texture_basisu": {"source": 0}}}],
                         "materials": [{"emissiveTexture": {"index": 0}}]})");
    expect_refusal("sconce bake -o out.glb '" + sample.write().string() + "'", 1, "bake before compressing");
    EXPECT_EQ(text_of(folder / "out.glb"), "earlier");
}

TEST_F(BakeCommand, AFileWithADamagedPageCanBeBakedAgain) {
    std::ignore = succeed("sconce bake white.glb -o lit.gltf --env 1,1,1" + quickly);
    write_file(folder / read_json(folder / "lit.gltf")["images"][0]["uri"].get<std::string>(), "damaged");
    std::ignore = succeed("sconce bake lit.gltf -o again.glb" + quickly);
    EXPECT_NEAR(render("again.glb --frames 1").at(8, 8).g, 1, 0.015);
}

TEST_F(BakeCommand, ConvertKeepsRoomsFarApartInBrightness) {
    Image page{{64, 64}};
    for (uint32_t i = 0; i < page.pixels.size(); ++i)
        page.pixels[i] = {glm::vec3{1, 0.8f, 0.6f} * (1 + float(i) / 2048) * (i % 64 < 29 ? 0.001f : 1), 1};
    write_image(folder / "page.exr", page);
    for (const std::string option : {"", " --lightmap"}) {
        std::ignore = succeed("sconce convert page.exr -o page.jpg" + option);
        const Image back = read_image(folder / "page.jpg");
        double error = 0;
        for (size_t i = 0; i < page.pixels.size(); ++i) error += std::abs(back.pixels[i].g / page.pixels[i].g - 1);
        EXPECT_LT(error / double(page.pixels.size()), 0.015);
    }
}

}  // namespace
}  // namespace sconce::test

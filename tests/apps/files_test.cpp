#include <gtest/gtest.h>

#include <random>

#include "support/program.hpp"

namespace sconce::test {
namespace {

struct Program : testing::Test {
    [[nodiscard]] Outcome sconce(const std::string& arguments, const std::string& before = "") const {
        return run(folder, "sconce " + arguments, before);
    }

    Folder folder;
};

constexpr std::string_view triangle = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0, "scale": [3, 1, 1]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";

TEST_F(Program, HelpHasExamplesAndBadUsageIsStatusTwo) {
    for (const std::string command : {"render", "upscale", "unwrap", "convert", "compare", "info"}) {
        const Outcome help = sconce(command + " --help");
        EXPECT_EQ(help.status, 0);
        EXPECT_NE(help.out.find("Examples:\n  sconce " + command), std::string::npos);
    }
    for (const char* arguments : {"", "paint", "convert a.png", "convert a.png -o b.glb", "convert a.glb -o b.png",
                                  "convert a.png -o b.jpg --quality 101", "convert a.png -o b.png --quality 9",
                                  "compare a.png", "info --colour"}) {
        const Outcome outcome = sconce(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_EQ(outcome.out, "");
    }
}

TEST_F(Program, BadInputIsStatusOneAndOneLine) {
    write_file(folder / "cut.gltf", triangle.substr(0, 100));
    write_file(folder / "odd.gltf", R"({"asset": {"version": "2.0"}, "extensionsRequired": ["two\nlines\u001b"]})");
    for (const std::string name : {"cut.gltf", "odd.gltf", "missing.png"}) {
        const Outcome outcome = sconce("info --json " + name);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(outcome.out, "");
        EXPECT_TRUE(outcome.err.starts_with("sconce: " + name + ": ")) << outcome.err;
        EXPECT_EQ(outcome.err.find_first_of("\n\x1b"), outcome.err.size() - 1);
    }
}

TEST_F(Program, ConvertsAndDescribesAScene) {
    write_file(folder / "a.gltf", triangle);
    EXPECT_EQ(sconce("convert a.gltf -o 'new folder/b.GLB' --json").json()["files"][0], "new folder/b.GLB");
    const nlohmann::json info = sconce("info 'new folder/b.GLB' --json").json();
    EXPECT_EQ(info["triangles"], 1);
    EXPECT_EQ(info["bounds"]["max"], nlohmann::json({3, 1, 0}));
    EXPECT_GE(info["seconds"], 0);
}

TEST_F(Program, ConvertKeepsBrightValuesOrSaysThatItCannot) {
    write_image(folder / "a.exr", Image{{16, 16}, {40, 2, 0.5f, 1}});
    for (const std::string name : {"b.jpg", "b.jxl", "b.hdr"}) {
        EXPECT_EQ(sconce("convert a.exr -o " + name).err, "");
        EXPECT_LT(sconce("compare --json " + name + " a.exr").json()["error"], 0.02) << name;
    }
    EXPECT_NE(sconce("convert a.exr -o b.png").err.find("clips values above 1"), std::string::npos);
}

TEST_F(Program, ExrIsPremultipliedAndPngIsNot) {
    Image stored{{2, 1}, {0.2f, 0.1f, 0, 0.2f}};
    stored.at(1, 0) = {0.5f, 0, 0, 0};  // A flame: light that hides nothing.
    write_image(folder / "a.exr", stored);
    const auto converted = [&](const std::string& from, const std::string& to) {
        EXPECT_EQ(sconce("convert " + from + " -o " + to).status, 0);
        return read_image(folder / to);
    };
    EXPECT_EQ(converted("a.exr", "b.exr"), stored);
    EXPECT_EQ(to_bytes(converted("a.exr", "c.png"), Encoding::srgb).at(0, 0), glm::u8vec4(255, 188, 0, 51));
    const Image back = converted("c.png", "d.exr");
    EXPECT_LT(glm::distance(back.at(0, 0), stored.at(0, 0)), 1e-3f);
    EXPECT_EQ(back.at(1, 0), glm::vec4{0});
    EXPECT_EQ(sconce("compare c.png d.exr --json").json()["psnr"], 100);
}

TEST_F(Program, UltraHdrKeepsItsOrdinaryPicture) {
    const ByteImage grey{{16, 16}, {128, 128, 128, 255}};
    write_image(folder / "a.jpg", Image{grey.size, {2, 2, 2, 1}}, {.high_dynamic_range = true, .ordinary = &grey});
    for (const std::string command : {"convert", "upscale"}) {
        EXPECT_NE(sconce(command + " a.jpg -o b.png").err.find("without its gain map"), std::string::npos);
        EXPECT_EQ(to_bytes(read_image(folder / "b.png"), Encoding::srgb).at(8, 8), grey.at(8, 8)) << command;
        EXPECT_EQ(sconce(command + " a.jpg -o b.jpg").err, "");
        const ImageFile file = read_image_file(folder / "b.jpg");
        EXPECT_EQ(file.ordinary.value().at(8, 8), grey.at(8, 8)) << command;
        EXPECT_NEAR(file.image.at(8, 8).g, 2, 0.02) << command;
    }
}

TEST_F(Program, ComparesAgainstTheSecondImage) {
    write_image(folder / "a.exr", Image{{8, 8}, {3, 3, 3, 1}});
    write_image(folder / "b.exr", Image{{8, 8}, {2, 2, 2, 1}});
    write_image(folder / "c.exr", Image{{8, 9}});
    EXPECT_NEAR(sconce("compare a.exr b.exr -o d.exr --json").json()["error"], 1 / 2.1, 1e-6);
    EXPECT_EQ(read_image(folder / "d.exr").at(3, 3), glm::vec4{1});
    EXPECT_EQ(sconce("compare a.exr c.exr").err, "sconce: a.exr is 8x8, but c.exr is 8x9\n");
}

TEST_F(Program, AFailedWriteLeavesTheOldFileAndNoOther) {
    Image noise{{64, 64}};
    std::ranges::generate(noise.pixels, [random = std::minstd_rand{}]() mutable { return glm::vec4(random()); });
    write_image(folder / "a.exr", noise);
    const Outcome outcome = sconce("convert a.exr -o a.exr", "ulimit -f 4;");
    EXPECT_EQ(outcome.err, "sconce: a.exr: File too large\n");
    EXPECT_EQ(read_image(folder / "a.exr"), noise);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path}, {}), 1);
}

TEST_F(Program, InfoNamesTheAdapterThatWasAskedFor) {
    const std::string name = sconce("info --json").json()["adapter"];
    EXPECT_EQ(sconce("info --json --adapter '" + name.substr(1, 6) + "'").json()["adapter"], name);
    EXPECT_EQ(sconce("info --adapter abacus").status, 1);
}

}  // namespace
}  // namespace sconce::test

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

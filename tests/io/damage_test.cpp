// Files that are wrong must end in an Error that names them, and in nothing worse.
#include <random>

#include "refusal.hpp"
#include "sample.hpp"
#include "support/data.hpp"

namespace sconce::test {
namespace {

struct Fault {
    const char* pointer;
    const char* patch;
    const char* message;
};

TEST(Damage, EachFaultIsNamedWithItsPlace) {
    const Fault faults[] = {
        {"", R"({"extensionsRequired": ["ACME_magic"]})", "requires the extension ACME_magic"},
        {"/asset", R"({"version": "1.0"})", "is glTF 1.0"},
        {"/buffers/0", R"({"byteLength": 9999})", "buffers[0] is truncated: data.bin has"},
        {"/buffers/0", R"({"uri": "data:;base64,A*"})", "buffers[0].uri: is not valid base64"},
        {"/images/0", R"({"uri": "gone.png"})", "gone.png: No such file"},
        {"/images/0", R"({"uri": "data.bin"})", "images[0]: data.bin: is not a PNG"},
        {"/bufferViews/0", R"({"byteOffset": 9999})", "bufferViews[0] ends at byte"},
        {"/bufferViews/0", R"({"byteStride": 4})", "bufferViews[0].byteStride must be from 12"},
        {"/accessors/0", R"({"count": 5})", "accessors[0] ends at byte 60"},
        {"/accessors/0", R"({"count": -1})", "accessors[0].count must be a whole number"},
        {"/accessors/0", R"({"type": "VEC2"})", "attributes.POSITION cannot be an accessor of type VEC2"},
        {"/accessors/2", R"({"count": 3})", "attributes.NORMAL has 3 elements for 4 vertices"},
        {"/accessors/1", R"({"bufferView": 0, "byteOffset": 12})", "primitives[0] uses vertex 16256, but has only 4"},
        {"/accessors/1", R"({"bufferView": null, "count": 1e11})",
         "accessors[1] takes the geometry and animation over"},
        {"/accessors/8", R"({"bufferView": 3, "byteOffset": 16})", "input has times that run backwards"},
        {"/accessors/9", R"({"count": 1})", "output has 1 elements, but its keys need 2"},
        {"/meshes/0/primitives/0", R"({"material": 1})", "material is 1, but the list"},
        {"/nodes/2", R"({"children": [1]})", "nodes[1] is its own ancestor"},
        {"/nodes/0", R"({"children": [2]})", "nodes[2] has two parents"},
        {"/nodes/0/extras/sconce", R"({"role": "static"})", "role must be one of auto, lightmapped"},
        {"/skins/0", R"({"joints": []})", "nodes[0] has a skin of 0 joints"},
        {"/cameras/0/perspective", R"({"yfov": 60})", "yfov must be in radians"},
    };
    for (const Fault& fault : faults) {
        Sample sample;
        enrich(sample);
        sample.patch(fault.pointer, fault.patch);
        EXPECT_REFUSED(sample.load(), fault.message);
        EXPECT_REFUSED(sample.load(), "sample.gltf: ");
    }
}

TEST(Damage, ASmallFileCannotAskForEndlessMemory) {
    Sample sample;
    sample.patch("/accessors/0", R"({"bufferView": null, "count": 30000000})").primitive().erase("indices");
    sample.json["meshes"] = Json(1000, sample.json["meshes"][0]);
    EXPECT_REFUSED(sample.load(), "over the limit of 1073741824 numbers");

    Sample textured;
    textured.texture("wide.webp", Image{{2048, 1024}});
    for (size_t i = 0; i < 2100; ++i) {
        textured.json["images"][i] = {{"uri", "wide.webp"}};
        textured.json["textures"][i] = {{"source", i}};
        textured.json["materials"][i]["emissiveTexture"] = {{"index", i}};
    }
    EXPECT_REFUSED(textured.load(), "over the limit of 4294967296 texels");

    write_file(sample.folder / "deep.gltf", "{\"a\":" + std::string(100000, '[') + std::string(100000, ']') + "}");
    EXPECT_REFUSED(load_scene(sample.folder / "deep.gltf"), "nested more than");
}

TEST(Damage, NothingIsReadFromOutsideTheFolderUnlessAllowed) {
    const Folder elsewhere;
    write_image(elsewhere / "private.png", Image{{1, 1}});
    Sample sample;
    fs::create_directory_symlink(elsewhere.path, sample.folder / "link");
    const std::string sibling = elsewhere.path.filename().string() + "/private.png";
    for (const std::string& uri : {"../" + sibling, "%2e%2e%2f" + sibling, "..\\" + sibling,
                                   std::string{"link/private.png"}, (elsewhere / "private.png").string()}) {
        sample.json["images"][0]["uri"] = uri;
        EXPECT_REFUSED(sample.load(), "is outside the file's folder");
        EXPECT_EQ(load_scene(sample.write(), {.allow_outside_files = true}).meshes.size(), 1);
    }
    sample.json["images"][0]["uri"] = "file://" + (elsewhere / "private.png").string();
    EXPECT_REFUSED(load_scene(sample.write(), {.allow_outside_files = true}), "URLs are never fetched");

    sample.json.erase("images");
    sample.json["extensions"]["ACME_sound"]["uri"] = "link/private.png";
    EXPECT_EQ(Document{sample.write()}.save(sample.folder / "out/copy.glb").size(), 1);
}

/// Counts how files fare, so that a test can tell that it reached both outcomes.
struct Outcomes {
    size_t accepted = 0;
    size_t refused = 0;

    void attempt(const fs::path& path, const std::function<void()>& work) {
        try {
            work();
            ++accepted;
        } catch (const Error& error) {
            ++refused;
            EXPECT_TRUE(std::string_view{error.what()}.starts_with(path.string() + ": ")) << error.what();
        }
    }
};

/// Whatever loads must be safe to use, and must load again after it is saved.
void use_scene(const fs::path& path) {
    const Document document{path};
    const Scene scene = document.scene();
    std::ignore = bounds(scene, pose_at(scene, 0.7));
    for (const Mesh& mesh : scene.meshes) {
        for (const Primitive& primitive : mesh.primitives) {
            EXPECT_LT(primitive.material, scene.materials.size());
            EXPECT_TRUE(primitive.indices.empty() || std::ranges::max(primitive.indices) < primitive.positions.size());
        }
    }
    const fs::path copy = path.parent_path() / (path.extension() == ".glb" ? "copy.gltf" : "copy.glb");
    document.save(copy);
    EXPECT_NO_THROW(std::ignore = Document{copy}.scene({.images = false}));
}

void find_values(Json& json, std::vector<Json*>& values) {
    if (!json.is_structured()) return;
    for (Json& child : json) find_values(*values.emplace_back(&child), values);
}

/// GoogleTest's --gtest_random_seed and --gtest_repeat turn these tests into a longer search.
std::mt19937 seeded() {
    static uint32_t repetition = 0;
    return std::mt19937{GTEST_FLAG_GET(random_seed) + repetition++};
}

void mutate_json(const fs::path& path, int rounds) {
    const Json original = read_json(path);
    const Json replacements = Json::parse(R"([null, true, -1, 0, 1, 2, 3, 4, 0.5, 255, 5121, 65536, 4294967296, 1e39,
        "", "VEC4", "MAT3", "SCALAR", [], [0], [[]], {}])");
    std::mt19937 random = seeded();
    Outcomes outcomes;
    for (int round = 0; round < rounds; ++round) {
        Json json = original;
        std::vector<Json*> values;
        find_values(json, values);
        *values[random() % values.size()] = replacements[random() % replacements.size()];
        SCOPED_TRACE(Json::diff(original, json).dump());
        write_file(path, json.dump());
        outcomes.attempt(path, [&] { use_scene(path); });
    }
    EXPECT_TRUE(outcomes.accepted > 0 && outcomes.refused > 0) << path;
}

void mutate_bytes(const fs::path& source, int rounds) {
    const Folder folder;
    const fs::path path = folder / source.filename();
    const Bytes original = read_file(source);
    const auto use = [&] { is_gltf_path(path) ? use_scene(path) : static_cast<void>(read_image(path)); };
    std::mt19937 random = seeded();
    Outcomes outcomes;
    for (int round = 0; round < rounds; ++round) {
        Bytes bytes = original;
        // Half of the changes fall in the header, where most decisions are made.
        const size_t reach = round % 2 == 0 ? bytes.size() : std::min<size_t>(bytes.size(), 400);
        for (int i = 0; i <= round % 3; ++i) bytes[random() % reach] = random();
        write_file(path, bytes);
        outcomes.attempt(path, use);
    }
    for (const size_t size : {size_t{0}, size_t{5}, size_t{30}, original.size() / 2, original.size() - 20}) {
        write_file(path, std::span{original}.first(size));
        EXPECT_REFUSED(use(), path.string() + ": ") << size << " bytes of " << source;
    }
}

TEST(Damage, MutatedScenes) {
    Sample sample;
    enrich(sample);
    Document{sample.write()}.save(sample.folder / "whole.glb");
    mutate_bytes(sample.folder / "whole.glb", 300);
    mutate_json(sample.write(), 1000);
}

TEST(Damage, MutatedImages) {
    const Folder folder;
    Image image{{40, 24}};
    for (size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i] = {i % 7 * 0.3f, i % 40 * 0.02f, 0.5f, 1};
    for (const char* name : {"a.png", "a.jpg", "a.webp", "a.exr", "a.hdr", "a.jxl"}) {
        write_image(folder / name, image, {.high_dynamic_range = true});
        mutate_bytes(folder / name, 100);
    }
}

TEST(Damage, MutatedCompressedGeometry) {
    SKIP_WITHOUT_DATA();
    for (const char* name : {"gltf/DuckDraco/Duck.gltf", "gltf/DuckMeshopt.glb"}) {
        const Folder folder;
        const Document document{data_path(name)};
        document.save(folder / "duck.glb");
        document.save(folder / "duck.gltf");
        mutate_bytes(folder / "duck.glb", 60);
        mutate_json(folder / "duck.gltf", 100);
    }
}

}  // namespace
}  // namespace sconce::test

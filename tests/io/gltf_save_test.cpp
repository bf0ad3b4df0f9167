#include <algorithm>

#include "io/gltf/draco.hpp"
#include "io/gltf/meshopt.hpp"
#include "refusal.hpp"
#include "sample.hpp"
#include "support/data.hpp"
#include "support/validator.hpp"

namespace sconce::test {
namespace {

constexpr SceneOptions as_stored{.images = false, .complete_vertices = false};

/// The JSON with a hash of the bytes in place of all that says where they are.
Json contents_of(const fs::path& path) {
    const Document document{path};
    const gltf::Asset& asset = document.asset();
    const auto hash = [](io::ByteSpan bytes) { return std::hash<std::string_view>{}(io::as_text(bytes)); };
    Json json = *asset.json;
    for (size_t i = 0; i < asset.images.size(); ++i) {
        for (const char* key : {"uri", "bufferView", "mimeType"}) json["images"][i].erase(key);
        json["images"][i]["bytes"] = hash(asset.image(i));
    }
    const auto resolve = [&](Json& range) {
        if (!asset.buffers[range["buffer"]].empty()) range["bytes"] = hash(asset.range(io::Field{range}));
        range.erase("buffer");
        range.erase("byteOffset");
    };
    gltf::for_each_member(json, "bufferView", [&](Json& reference) {
        reference = asset.json->at("bufferViews").at(reference.get<size_t>());
        resolve(reference);
        gltf::for_each_member(reference, "EXT_meshopt_compression", resolve);
    });
    json.erase("bufferViews");
    Json& buffers = json["buffers"];
    for (Json& buffer : buffers) {
        buffer.erase("uri");
        buffer.erase("byteLength");
    }
    buffers.erase(std::remove(buffers.begin(), buffers.end(), Json::object()), buffers.end());
    return json;
}

/// Through both forms and back. Returns the files.
std::vector<fs::path> expect_round_trip(const fs::path& source, const fs::path& folder) {
    const Json expected = contents_of(source);
    std::vector<fs::path> files;
    for (const char* name : {"first.glb", "second one.gltf", "third.glb"}) {
        Document{files.empty() ? source : files.back()}.save(folder / name);
        EXPECT_EQ(Json::diff(expected, contents_of(files.emplace_back(folder / name))).dump(), "[]") << source;
    }
    return files;
}

bool is_valid_as_published(const fs::path& path) {
    return path.stem() != "tatami_room" && path.stem() != "CesiumBalloonKTX2";
}

TEST(GltfSave, LosesNothingAndStaysValid) {
    Sample sample;
    enrich(sample);
    const Folder folder;
    std::vector<fs::path> files = expect_round_trip(sample.write(), folder / "known");
    EXPECT_TRUE(fs::exists(folder / "known/second one-2.jpg"));

    write_file(sample.folder / "sounds/hum.mp3", "hum");
    const size_t notes = sample.view(std::as_bytes(std::span{"abc", 3}));
    sample.json["extensionsUsed"].push_back("ACME_sound");
    sample.json["extensions"]["ACME_sound"] = {{"uri", "sounds/hum.mp3"}, {"notes", notes}};
    sample.patch("/buffers/1",
                 R"({"uri": "data:application/octet-stream;base64,AAAAQA==", "byteLength": 4, "name": "more"})");
    sample.patch("/bufferViews/-", R"({"buffer": 1, "byteLength": 4})");
    sample.patch("/accessors/-", R"({"bufferView": 11, "componentType": 5126, "type": "SCALAR", "count": 1})");
    for (const fs::path& file : expect_round_trip(sample.write(), folder / "unknown")) {
        const Document document{files.emplace_back(file)};
        EXPECT_EQ(io::as_text(document.asset().range(document.asset().root()["bufferViews"].at(notes))), "abc");
    }
    EXPECT_EQ(io::as_text(read_file(folder / "unknown/sounds/hum.mp3")), "hum");
    EXPECT_TRUE(are_valid_gltf(files));
}

TEST(GltfSave, TheValidatorNoticesAFault) {
    Sample sample;
    EXPECT_FALSE(are_valid_gltf({sample.patch("/accessors/0", R"({"max": [1, 2, 0]})").write()}));
}

TEST(GltfSave, SharedFilesComeBack) {
    SKIP_WITHOUT_DATA();
    const Folder folder;
    std::vector<fs::path> files;
    size_t number = 0;
    for (const fs::path& source : shared_scenes()) {
        const auto written = expect_round_trip(source, folder / std::to_string(number++));
        if (is_valid_as_published(source)) files.insert(files.end(), written.begin() + 1, written.end());
    }
    EXPECT_TRUE(are_valid_gltf(files));
}

TEST(GltfSave, OverlappingViewsShareTheirBytesAndUnusedOnesGo) {
    Sample sample;
    sample.patch("/bufferViews/-", R"({"buffer": 0, "byteOffset": 12, "byteLength": 24})");
    sample.patch("/accessors/-", R"({"bufferView": 2, "componentType": 5126, "type": "VEC3", "count": 2})");
    sample.buffer.resize(1000);
    EXPECT_EQ(read_json(expect_round_trip(sample.write(), sample.folder.path)[0])["buffers"][0]["byteLength"], 48 + 12);
}

TEST(GltfSave, LeavesOtherPeoplesFilesAlone) {
    Sample sample;
    enrich(sample);
    const Folder folder;
    const auto names = {"room.bin", "room-1.bin", "bumps.jpg"};
    for (const char* name : names) write_file(folder / name, "precious");
    Document{sample.write()}.save(folder / "room.gltf");
    for (const char* name : names) EXPECT_EQ(io::as_text(read_file(folder / name)), "precious");
    EXPECT_EQ(contents_of(folder / "room.gltf"), contents_of(sample.write()));
}

TEST(GltfSave, AFileMayBeItsOwnOutputWithoutPilingUpSideFiles) {
    Sample sample;
    enrich(sample);
    const Folder folder;
    const fs::path path = folder / "room.gltf";
    Document{sample.write()}.save(path);
    sample.buffer[0] = 1;
    EXPECT_EQ(Document{sample.write()}.save(path), (std::vector{path, folder / "room.bin"}));
    EXPECT_EQ(Document{path}.save(path), std::vector{path});
    EXPECT_EQ(contents_of(path), contents_of(sample.write()));
}

TEST(GltfSave, ACopyOutlivesTheFileThatItWasMadeFrom) {
    const Folder folder;
    const auto save_room = [&](float grey) {
        write_image(folder / "source/room.png", Image{{1, 1}, glm::vec4{grey}});
        write_file(folder / "source/a.gltf", R"({"asset": {"version": "2.0"}, "images": [{"uri": "room.png"}]})");
        Document{folder / "source/a.gltf"}.save(folder / "room.gltf");
    };
    save_room(0);
    const std::vector<fs::path> copy = Document{folder / "room.gltf"}.save(folder / "copy.gltf");
    save_room(1);
    EXPECT_EQ(read_image(folder / "room.png").at(0, 0).r, 1);
    ASSERT_EQ(copy.size(), 2);
    EXPECT_EQ(read_image(copy[1]).at(0, 0).r, 0);
}

/// Gives every triangle of every mesh vertices of its own, whose new coordinates are the corners of a half square.
std::vector<MeshChange> split_everything(const Scene& scene, uint32_t texcoord) {
    std::vector<MeshChange> changes;
    for (Index mesh = 0; mesh < scene.meshes.size(); ++mesh) {
        MeshChange& change = changes.emplace_back(mesh, mesh, texcoord);
        for (const Primitive& primitive : scene.meshes[mesh].primitives) {
            PrimitiveChange& part = change.primitives.emplace_back(change.primitives.size());
            if (primitive.topology != Topology::triangles) continue;
            part.vertices = primitive.indices;
            for (uint32_t i = 0; i < part.vertices.size(); ++i) {
                part.indices.push_back(i);
                part.coordinates.emplace_back(i % 3 == 1, i % 3 == 2);
            }
        }
    }
    return changes;
}

/// Every number at every corner of every element, in an order that depends on no numbering.
std::vector<std::vector<float>> corners_of(const Primitive& primitive) {
    std::vector<std::vector<float>> corners;
    for (size_t i = 0; i < primitive.indices.size(); ++i) {
        std::vector<float>& numbers = corners.emplace_back();
        const auto add = [&](const auto& list, size_t corner) {
            if (list.empty()) return;
            const auto element = list[primitive.indices[corner]];
            for (int k = 0; k < element.length(); ++k) numbers.push_back(element[k]);
        };
        const auto add_all = [&](const auto&... lists) { (add(lists, i), ...); };
        add_all(primitive.positions, primitive.normals, primitive.tangents, primitive.colors, primitive.joints,
                primitive.weights);
        for (const auto& set : primitive.texcoords) add_all(set);
        for (const MorphTarget& target : primitive.targets) add_all(target.positions, target.normals, target.tangents);
        const size_t next = i - i % 3 + (i + 1) % 3;  // It tells the winding.
        if (primitive.topology == Topology::triangles) add(primitive.positions, next);
    }
    std::ranges::sort(corners);
    return corners;
}

void expect_changed_without_loss(const fs::path& source, const fs::path& output) {
    constexpr uint32_t texcoord = 2;
    Document document{source};
    const Scene before = document.scene(as_stored);
    document.change_meshes(split_everything(before, texcoord));
    document.save(output);
    Scene after = Document{output}.scene(as_stored);
    for (size_t mesh = 0; mesh < before.meshes.size(); ++mesh) {
        for (size_t i = 0; i < before.meshes[mesh].primitives.size(); ++i) {
            const Primitive& old = before.meshes[mesh].primitives[i];
            Primitive& now = after.meshes[mesh].primitives.at(i);
            if (old.topology == Topology::triangles) {
                const auto uv = [&](size_t corner) { return now.texcoords.at(texcoord)[now.indices[corner]]; };
                EXPECT_LT(glm::distance(uv(0) + uv(1) + uv(2), glm::vec2{1}), 1e-5f) << source;
            }
            now.texcoords.resize(old.texcoords.size());
            EXPECT_TRUE(corners_of(now) == corners_of(old)) << source << " mesh " << mesh << " primitive " << i;
        }
    }
}

TEST(GltfChange, KeepsAllElseAndLeavesNothingBehind) {
    Sample sample;
    enrich(sample);
    const fs::path output = sample.folder / "changed.glb";
    expect_changed_without_loss(sample.write(), output);
    const Json json = read_json(output);
    const Json& primitive = json["meshes"][0]["primitives"][0];
    EXPECT_EQ(json["accessors"].size(), sample.json["accessors"].size() + 2);
    EXPECT_EQ(json["accessors"][primitive["targets"][0]["POSITION"].get<size_t>()]["name"], "lift");
    EXPECT_EQ(json["accessors"][primitive["attributes"]["_HEAT"].get<size_t>()]["count"], 6);
    EXPECT_EQ(primitive["extras"], sample.primitive()["extras"]);
    EXPECT_EQ(pose_at(load_scene(output), 1).world[1][3].x, 2);

    sample.json["extensionsUsed"].push_back("ACME_pointer");
    expect_changed_without_loss(sample.write(), sample.folder / "unknown.glb");
    EXPECT_EQ(read_json(sample.folder / "unknown.glb")["accessors"][8], sample.json["accessors"][8]);
    EXPECT_TRUE(are_valid_gltf({output, sample.folder / "unknown.glb"}));
}

TEST(GltfChange, AddsMeshesAndPrimitivesOrChangesNothing) {
    Sample sample;
    Document document{sample.write()};
    const auto change = [&](const std::vector<MeshChange>& changes) { document.change_meshes(changes); };
    const PrimitiveChange half{0, {3, 0, 2}, {0, 1, 2}, {{0, 0}, {1, 0}, {0, 1}}};
    EXPECT_REFUSED(change({{0, 0, 0, {half}}, {5, 0, 0, {half}}}), "in order");
    EXPECT_REFUSED(change({{0, 0, 0, {{.vertices = {4}}}}}), "those of the source");
    change({{1, 0, 0, {half, {}}}});
    const Scene scene = document.scene(as_stored);
    EXPECT_EQ(scene.meshes[0].primitives[0].indices.size(), 6);
    EXPECT_EQ(scene.meshes[1].primitives[0].positions, (std::vector<glm::vec3>{{0, 1, 0}, {0, 0, 0}, {1, 1, 0}}));
    EXPECT_EQ(scene.meshes[1].primitives[1].indices.size(), 6);
}

void compress_with_draco(Sample& sample) {
    const Document plain{sample.write()};
    const gltf::ArrayReader reader{plain.asset()};
    const gltf::Geometry geometry = read_geometry(reader, plain.asset().root()["meshes"].at(0)["primitives"].at(0));
    // A grid with more digits than Draco's own setters keep.
    const gltf::DracoMesh mesh = encode_draco(
        geometry, {{"POSITION", {2, {0, 0, 0}, 1}}, {"TEXCOORD_0", {10, {-1e-7f, -1e-7f}, 1.0000007f}}, {"_HEAT", {}}});
    sample.primitive()["extensions"][gltf::draco_extension] = {
        {"bufferView", sample.view(std::as_bytes(std::span{mesh.bytes}))}, {"attributes", mesh.ids}};
}

void compress_with_meshopt(Sample& sample, const char* name) {
    const Bytes bytes = gltf::encode_meshopt_attributes(std::span{sample.buffer}.first(48), 12);
    Json extension = sample.json["bufferViews"][sample.view(std::as_bytes(std::span{bytes}))];
    extension.update({{"mode", "ATTRIBUTES"}, {"byteStride", 12}, {"count", 4}});
    sample.json["bufferViews"][0]["extensions"][name] = extension;
}

TEST(GltfChange, MorphsStayInStepWithCompressedVerticesAndFallbacksStay) {
    const Folder folder;
    std::vector<fs::path> with_fallbacks;
    for (const char* name : {gltf::draco_extension, gltf::meshopt_extensions[0], gltf::meshopt_extensions[1]}) {
        Sample sample;
        enrich(sample);
        name == std::string{gltf::draco_extension} ? compress_with_draco(sample) : compress_with_meshopt(sample, name);
        sample.json["extensionsUsed"].push_back(name);
        const fs::path output = with_fallbacks.emplace_back(folder / (name + std::string{".glb"}));
        expect_changed_without_loss(sample.write(), output);
        for (const Json& accessor : Json(read_json(output)["accessors"])) EXPECT_TRUE(accessor.contains("bufferView"));

        sample.json["extensionsRequired"].push_back(name);
        expect_changed_without_loss(sample.write(), folder / "required.glb");
        Json required = read_json(folder / "required.glb");
        size_t uses = 0;
        gltf::for_each_member(required, name, [&](Json&) { ++uses; });
        EXPECT_GT(uses, 0) << name;
    }
    EXPECT_TRUE(are_valid_gltf(with_fallbacks));
}

size_t uncompressed_bytes(const Json& json) {
    size_t bytes = 0;
    for (const Json& accessor : json["accessors"]) {
        if (!accessor.contains("bufferView")) continue;
        const Json& view = json["bufferViews"][accessor["bufferView"].get<size_t>()];
        if (!view.contains("extensions")) bytes += view["byteLength"].get<size_t>();
    }
    return bytes;
}

TEST(GltfChange, SharedFilesKeepTheirValuesAndCompression) {
    SKIP_WITHOUT_DATA();
    const Folder folder;
    std::vector<fs::path> files;
    for (const fs::path& source : shared_scenes()) {
        if (source.string().starts_with(data_path("scenes").string()) && source.stem() != "tatami_room") continue;
        const fs::path output = folder / (std::to_string(files.size()) + ".glb");
        expect_changed_without_loss(source, output);
        EXPECT_EQ(uncompressed_bytes(read_json(output)) == 0, uncompressed_bytes(read_json(source)) == 0) << source;
        if (is_valid_as_published(source)) files.push_back(output);
    }
    EXPECT_TRUE(are_valid_gltf(files));
}

}  // namespace
}  // namespace sconce::test

#include "sample.hpp"

#include <algorithm>

#include "io/gltf/glb.hpp"
#include "support/data.hpp"

namespace sconce::test {

Sample::Sample()
    : json(Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                           "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}]})")) {
    floats("VEC3", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
    patch("/accessors/0", R"({"min": [0, 0, 0], "max": [1, 1, 0]})");
    accessor<uint16_t>("SCALAR", {0, 1, 2, 0, 2, 3});
}

size_t Sample::view(std::span<const std::byte> bytes) {
    json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
    for (const std::byte byte : bytes) buffer.push_back(uint8_t(byte));
    buffer.resize((buffer.size() + 3) / 4 * 4);
    return json["bufferViews"].size() - 1;
}

size_t Sample::accessor(const std::string& type, int component_type, size_t numbers, size_t view, bool normalized) {
    const size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    json["accessors"].push_back(
        {{"bufferView", view}, {"componentType", component_type}, {"type", type}, {"count", numbers / width}});
    if (normalized) json["accessors"].back()["normalized"] = true;
    return json["accessors"].size() - 1;
}

size_t Sample::texture(const std::string& file_name, const Image& image, const ImageOptions& options) {
    write_image(folder / file_name, image, options);
    json["textures"].push_back({{"source", json["images"].size()}});
    json["images"].push_back({{"uri", file_name}});
    return json["textures"].size() - 1;
}

Sample& Sample::patch(const std::string& pointer, const std::string& changes) {
    json[Json::json_pointer{pointer}].merge_patch(Json::parse(changes));
    return *this;
}

fs::path Sample::write() {
    Json complete = json;
    complete["buffers"][0].emplace("uri", "data.bin");
    complete["buffers"][0].emplace("byteLength", buffer.size());
    write_file(folder / "data.bin", buffer);
    write_file(folder / "sample.gltf", complete.dump());
    return folder / "sample.gltf";
}

void enrich(Sample& sample) {
    sample.texture("maps/wall.png", Image{{3, 2}, {1, 0.5f, 0, 1}});
    sample.texture("bumps.jpg", Image{{8, 8}, {0.2f, 0.2f, 1, 1}});
    sample.attributes()["NORMAL"] = sample.floats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    sample.attributes()["TEXCOORD_0"] = sample.floats("VEC2", {0, 1, 1, 1, 1, 0, 0, 0});
    sample.attributes()["JOINTS_0"] = sample.accessor("VEC4", std::vector<uint8_t>(16));
    sample.attributes()["WEIGHTS_0"] = sample.floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    sample.attributes()["_HEAT"] = sample.floats("SCALAR", {10, 11, 12, 13});
    sample.primitive()["targets"][0]["POSITION"] = sample.floats("VEC3", {0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4});
    sample.floats("SCALAR", {0, 2});
    sample.floats("VEC3", {0, 0, 0, 4, 0, 0});
    sample.patch("/accessors/7", R"({"min": [0, 0, 1], "max": [0, 0, 4], "name": "lift", "extras": [1]})");
    sample.patch("/accessors/8", R"({"min": [0], "max": [2]})");
    sample.patch("/meshes/0/primitives/0", R"({"material": 0, "extras": {"bufferView": 1}})");
    sample.patch("", R"({
        "asset": {"copyright": "\u00a9 \"nobody\"\n", "extras": {"id": 18446744073709551615, "tiny": 1e-300}},
        "extensionsUsed": ["KHR_lights_punctual", "KHR_texture_transform", "EXT_mesh_gpu_instancing"],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "range": 5, "spot": {}}]}},
        "buffers": [{"name": "geometry", "extras": {"kept": null}}],
        "scenes": [{"nodes": [0, 1, 3]}],
        "nodes": [{"mesh": 0, "skin": 0, "name": "wall \u2764", "extras": {"sconce": {"role": "dynamic"}}},
                  {"children": [2], "extensions": {"KHR_lights_punctual": {"light": 0}}},
                  {"camera": 0, "rotation": [0, 1, 0, 0]},
                  {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 9}}}}],
        "skins": [{"joints": [1]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
        "animations": [{"channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}],
                        "samplers": [{"input": 8, "output": 9}]}],
        "materials": [{"normalTexture": {"index": 1}, "pbrMetallicRoughness": {"baseColorTexture": {
            "index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}}}}]})");
}

Json read_json(const fs::path& path) {
    const Bytes bytes = read_file(path);
    return Json::parse(io::as_text(gltf::is_glb(bytes) ? gltf::split_glb(bytes).json : bytes));
}

std::vector<fs::path> shared_scenes() {
    std::vector<fs::path> paths;
    for (const auto& entry : fs::recursive_directory_iterator{data_path("")}) {
        if (is_gltf_path(entry)) paths.push_back(entry);
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace sconce::test

// SCONCE_atlas: where each node's primitives are in the lightmap atlas. docs/unwrapping.md describes it.
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "io/gltf/edit.hpp"
#include "io/gltf/load.hpp"

namespace sconce::gltf {
namespace {

constexpr size_t version = 1;
constexpr size_t largest_page = 16384;
constexpr size_t most_pages = 65536;

Json write_region(const AtlasRegion& region, uint32_t size) {
    Json numbers = Json::array({region.page});
    for (const double share : {region.offset.x, region.offset.y, region.scale.x, region.scale.y}) {
        numbers.push_back(std::round(share * size * 256) / 256);
    }
    return numbers;
}

AtlasRegion read_region(const Field& numbers, uint32_t size) {
    if (numbers.size() != 5) numbers.fail("must be a page, x, y, width and height");
    const auto pair = [&](size_t first) {
        return glm::vec2{numbers.at(first).number(), numbers.at(first + 1).number()} / static_cast<float>(size);
    };
    return {numbers.at(0).index(most_pages), pair(1), pair(3)};
}

/// A binding is left out if another program has changed the mesh or its instances since.
void read_binding(const Field& field, const Scene& scene, Node& node) {
    const std::vector<Primitive>& primitives = scene.meshes[*node.mesh].primitives;
    const size_t index = field["primitive"].integer();
    const size_t set = field["texCoord"].integer();
    if (index >= primitives.size() || primitives[index].topology != Topology::triangles) return;
    if (set >= primitives[index].texcoords.size() || primitives[index].texcoords[set].empty()) return;
    if (field["regions"].size() != std::max<size_t>(1, node.instances.size())) return;
    node.atlas.resize(primitives.size());
    AtlasBinding& binding = node.atlas[index].emplace(AtlasBinding{static_cast<uint32_t>(set)});
    for (const Field& region : field["regions"].items())
        binding.regions.push_back(read_region(region, scene.atlas_size));
}

}  // namespace

void load_atlas(const Field& root, Scene& scene) {
    const Field atlas = root.extension(atlas_extension);
    if (!atlas || atlas["version"].integer() != version) return;
    scene.atlas_size = atlas["size"].index(largest_page + 1);
    if (scene.atlas_size == 0) atlas["size"].fail("must be above 0");
    for (Node& node : scene.nodes) {
        if (!node.mesh) continue;
        const Field bindings = root["nodes"].at(node.source).extension(atlas_extension)["bindings"];
        for (const Field& binding : bindings.items()) read_binding(binding, scene, node);
    }
}

void set_atlas(Asset& asset, const Scene& scene) {
    remove_extension(asset, atlas_extension);
    Json& root = *asset.json;
    root["extensionsUsed"].push_back(atlas_extension);
    root["extensions"][atlas_extension] = {{"version", version}, {"size", scene.atlas_size}};
    for (const Node& node : scene.nodes) {
        for (size_t i = 0; i < node.atlas.size(); ++i) {
            if (!node.atlas[i]) continue;
            Json regions = Json::array();
            for (const AtlasRegion& region : node.atlas[i]->regions)
                regions.push_back(write_region(region, scene.atlas_size));
            Json& entry = root.at("nodes").at(node.source);
            entry["mesh"] = *node.mesh;
            entry["extensions"][atlas_extension]["bindings"].push_back(
                {{"primitive", i}, {"texCoord", node.atlas[i]->texcoord}, {"regions", std::move(regions)}});
        }
    }
}

}  // namespace sconce::gltf

#include <nlohmann/json.hpp>

#include "io/gltf/edit.hpp"

namespace sconce::gltf {

void remove_lightmaps(Asset& asset) {
    const auto collect = [&](const char* list, const Json& index, std::set<Index>& indices) {
        if (index.is_number_unsigned() && index < asset.root()[list].size()) indices.insert(index.get<Index>());
    };
    std::set<Index> textures;
    for (const char* name : {"KHR_lightmap", "MOZ_lightmap"}) {
        for (Json& object : remove_extension(asset, name)) {
            for_each_member(object, "index", [&](const Json& index) { collect("textures", index, textures); });
        }
    }
    remove_unused_textures(asset, textures);

    std::set<Index> accessors;
    for_each_member(*asset.json, instancing_extension, [&](Json& instancing) {
        if (!instancing.contains("attributes")) return;
        Json& attributes = instancing["attributes"];
        for (const char* name : {"_LIGHTMAP_OFFSET", "_LIGHTMAP_SCALE", "_LIGHTMAP_ROTATION", "_LIGHTMAP_INTENSITY"}) {
            // The last attribute stays, as it says how many instances there are.
            if (!attributes.contains(name) || attributes.size() == 1) continue;
            collect("accessors", attributes[name], accessors);
            attributes.erase(name);
        }
    });
    remove_unused(asset, accessors, {});
}

}  // namespace sconce::gltf

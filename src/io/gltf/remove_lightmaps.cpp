#include <nlohmann/json.hpp>

#include "io/gltf/edit.hpp"
#include "io/gltf/stored.hpp"

namespace sconce::gltf {

void remove_lightmaps(Asset& asset) {
    for (const char* name : {lightmap_extension, "MOZ_lightmap"}) remove_with_contents(asset, name);

    std::set<Index> accessors;
    for_each_member(*asset.json, instancing_extension, [&](Json& instancing) {
        if (!instancing.contains("attributes")) return;
        Json& attributes = instancing["attributes"];
        for (const char* name : {"_LIGHTMAP_OFFSET", "_LIGHTMAP_SCALE", "_LIGHTMAP_ROTATION", "_LIGHTMAP_INTENSITY"}) {
            // The last attribute stays, as it says how many instances there are.
            if (!attributes.contains(name) || attributes.size() == 1) continue;
            accessors.merge(references(asset, attributes, name, "accessors"));
            attributes.erase(name);
        }
    });
    remove_unused(asset, accessors, {});
}

}  // namespace sconce::gltf

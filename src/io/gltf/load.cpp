#include "io/gltf/load.hpp"

#include "io/gltf/bake.hpp"
#include "io/gltf/probe_grids.hpp"
#include "io/gltf/reflection_probes.hpp"

namespace sconce::gltf {

Scene load(const Asset& asset, const SceneOptions& options) {
    // Before its parts, which a later version may have changed.
    std::ignore = versioned_extension(asset.root(), bake_extension, bake_version);
    check_limits(asset);
    const ArrayReader reader{asset};
    Textures textures{asset};
    Scene scene;
    load_materials(asset.root(), textures, scene);
    load_meshes(reader, options, scene);
    load_lights_and_cameras(asset.root(), scene);
    const std::vector<Index> node_places = load_nodes(reader, textures, scene);
    load_atlas(asset.root(), scene);
    load_animations(reader, node_places, scene);
    textures.finish(scene, options);
    load_bake(asset, options, scene);
    load_probe_grids(asset, options, scene);
    load_reflection_probes(asset, options, scene);
    return scene;
}

}  // namespace sconce::gltf

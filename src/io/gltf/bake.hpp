// Baked light in a file: KHR_lightmap and SCONCE_bake. docs/extensions.md describes them.
#pragma once

#include "io/gltf/load.hpp"

namespace sconce::gltf {

inline constexpr size_t bake_version = 1;

/// "indirect", as `extras.sconce` and SCONCE_bake spell it.
const char* name_of(LightMode mode);
LightMode read_light_mode(const Field& field);

/// Scene::baked and each node's `baked_mode`.
void load_bake(const Asset& asset, const SceneOptions& options, Scene& scene);

/// Gives instances that follow the atlas their `lightmap_transform`. KHR_lightmap has one image for each primitive and
/// one place on it for each instance, so a node that needs more hands its instances to new children, in the file too.
void separate_instances(Asset& asset, std::vector<Node>& nodes);
/// `nodes` stand in for those of `scene`. The asset has no lightmaps yet.
void store_lightmaps(Asset& asset, const Scene& scene, std::span<const Node> nodes, const StoreOptions& options);

}  // namespace sconce::gltf

// SCONCE_probe_grids, and its part of a node's `extras.sconce`.
#pragma once

#include "io/gltf/stored.hpp"

namespace sconce::gltf {

/// From a node's `extras.sconce`, which may be absent.
std::optional<ProbeGridSettings> read_probe_grid_settings(const Field& settings);
/// Into a node's `extras.sconce`.
void write_probe_grid_settings(const ProbeGridSettings& settings, Json& target);

/// After the rest of the scene. Without `options.images`, only the placements are needed.
void load_probe_grids(const Asset& asset, const SceneOptions& options, Scene& scene);
/// The asset has no such extension yet.
void store_probe_grids(Asset& asset, const Scene& scene, const StoreOptions& options);

}  // namespace sconce::gltf

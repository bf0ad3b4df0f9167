// SCONCE_reflection_probes, and its part of a node's `extras.sconce`.
#pragma once

#include "io/gltf/stored.hpp"

namespace sconce::gltf {

/// From a node's `extras.sconce`, which may be absent.
std::optional<ReflectionProbeSettings> read_reflection_probe_settings(const Field& settings);
/// Into a node's `extras.sconce`.
void write_reflection_probe_settings(const ReflectionProbeSettings& settings, Json& target);

/// After the rest of the scene. Without `options.images`, only the placements are needed.
void load_reflection_probes(const Asset& asset, const SceneOptions& options, Scene& scene);
/// The asset has no such extension yet.
void store_reflection_probes(Asset& asset, const Scene& scene, const StoreOptions& options);

}  // namespace sconce::gltf

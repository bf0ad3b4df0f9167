#include "io/gltf/reflection_probes.hpp"

namespace sconce::gltf {

std::optional<ReflectionProbeSettings> read_reflection_probe_settings(const Field&) { return std::nullopt; }
void write_reflection_probe_settings(const ReflectionProbeSettings&, Json&) {}

void load_reflection_probes(const Asset&, const SceneOptions&, Scene&) {}
void store_reflection_probes(Asset&, const Scene&, const StoreOptions&) {}

}  // namespace sconce::gltf

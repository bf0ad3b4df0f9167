#include "io/gltf/probe_grids.hpp"

namespace sconce::gltf {

std::optional<ProbeGridSettings> read_probe_grid_settings(const Field&) { return std::nullopt; }
void write_probe_grid_settings(const ProbeGridSettings&, Json&) {}

void load_probe_grids(const Asset&, const SceneOptions&, Scene&) {}
void store_probe_grids(Asset&, const Scene&, const StoreOptions&) {}

}  // namespace sconce::gltf

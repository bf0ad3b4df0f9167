#pragma once

#include "io/gltf/asset.hpp"

namespace sconce::gltf {

/// Joins the buffers into the first, which is left without a "uri", and returns its bytes. Those that nothing refers
/// to are left out. Afterwards only the asset's JSON is of use.
Bytes pack_buffers(Asset& asset);

}  // namespace sconce::gltf

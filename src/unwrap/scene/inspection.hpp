#pragma once

#include <sconce/unwrap.hpp>

#include "unwrap/scene/contents.hpp"

namespace sconce::unwrapping {

/// `inspect_atlas` for bindings, by node, that the scene need not have. The sets that they name must exist.
AtlasInspection inspect(const Scene& scene, std::span<const NodeBindings> bindings, uint32_t size, uint32_t padding);

}  // namespace sconce::unwrapping

// Finds lightmap coordinates that a scene has already, and judges them.
#pragma once

#include <sconce/unwrap.hpp>

#include "unwrap/scene/contents.hpp"

namespace sconce::unwrapping {

struct ExistingAtlas {
    AtlasSummary summary;
    std::vector<NodeBindings> bindings;  ///< by node
};

/// The scene's own atlas, if it is sound and meets `options`.
std::optional<ExistingAtlas> find_good_atlas(const Scene& scene, const UnwrapOptions& options);

}  // namespace sconce::unwrapping

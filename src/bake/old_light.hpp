// The light of an earlier bake, which a new one replaces.
#pragma once

#include <sconce/scene.hpp>

namespace sconce::baking {

/// Gives a role to the unlit meshes that have a lightmap, so that they are not taken for backdrops once it is gone.
void remember_lightmapped(Scene& scene);

/// Removes lightmaps and probes. The atlas stays.
void remove_old_light(Scene& scene);

}  // namespace sconce::baking

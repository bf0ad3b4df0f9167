// The interior's materials.
#pragma once

#include <sconce/scene.hpp>

namespace sconce::interior {

/// Each is an index into Scene::materials.
enum class Finish : Index {
    parquet,
    chequered_marble,
    marble,
    walnut,
    green_damask,
    red_damask,
    mustard_cloth,
    blue_cloth,
    rust_cloth,
    linen,
    carpet,
    books,
    dusk_painting,
    mist_painting,
    plaster,
    stucco,  ///< on the outside of the house, which gets no lightmap
    ivory_paint,
    leather,
    porcelain,
    leaf,
    soot,
    brass,
    iron,
    glass,
    lampshade,
    bulb,
    embers,
    count,
};

/// Paints the textures, and gives an empty scene its materials.
void add_finishes(Scene& scene);

}  // namespace sconce::interior

#pragma once

#include "shot.hpp"

namespace sconce::measure {

/// Makes furniture from the built-in interior fly and tumble through the view, so that any scene has moving objects:
/// solid, thin, glossy and glass ones. `seed` picks their paths.
void add_props(Scene& scene, const Setup& setup, uint32_t seed);

}  // namespace sconce::measure

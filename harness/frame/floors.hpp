// What reflection probes do for glossy floors.
#pragma once

#include <sconce/render.hpp>

#include "suite.hpp"

namespace sconce::harness {

/// Adds the error on the level, glossy surfaces of the renderer's current view, with and without reflection probes.
/// `draw` returns a settled picture. It adds nothing if there are no such surfaces.
void score_floors(measure::Run& run, const std::string& name, Renderer& renderer, const std::function<Image()>& draw,
                  const Image& reference);

}  // namespace sconce::harness

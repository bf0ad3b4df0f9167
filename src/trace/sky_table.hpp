// The chances with which sky.wgsl draws directions.
#pragma once

#include <sconce/image.hpp>

namespace sconce::trace {

/// One row of `sky_table`.
struct SkyCell {
    float below = 0;  ///< the chance of all earlier cells
    float chance = 0;
    float density = 0;  ///< by solid angle
    float unused = 0;
};

/// Covers only what stands out from the rest, which bounce rays find well enough: Karlík et al., "MIS Compensation".
/// Empty if little does.
std::vector<SkyCell> tabulate_sky(const Image& panorama);

}  // namespace sconce::trace

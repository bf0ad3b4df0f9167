// EASU and RCAS as AMD published them for FidelityFX Super Resolution 1, in plain floats: the oracle to beat.
#pragma once

#include <sconce/image.hpp>

namespace sconce::harness {

// Both take and give display-encoded values.

Image plain_easu(const Image& input, Size size);
/// Each stop halves the sharpening: 0 is the strongest.
Image plain_rcas(const Image& input, float stops);

}  // namespace sconce::harness

// Diffuse light for whatever has no lightmap, as plain data.
#pragma once

namespace sconce {

struct ProbeGridSettings {};

struct ProbeGrid {};

}  // namespace sconce

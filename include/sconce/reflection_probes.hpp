// Pictures of rooms for glossy surfaces to reflect, as plain data.
#pragma once

namespace sconce {

struct ReflectionProbeSettings {};

struct ReflectionProbe {};

}  // namespace sconce

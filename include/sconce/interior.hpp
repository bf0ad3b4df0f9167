// The built-in scene, which needs no file.
#pragma once

#include <sconce/scene.hpp>

namespace sconce {

/// A green library and a red dining room, joined by a corridor, in a low evening sun. Its walls are thick and closed,
/// so light enters only by the windows. An armillary sphere and a mobile turn, in a loop of 24 seconds.
///
/// Cameras: library (the first), fireside, gallery, corridor and dining.
Scene interior_scene();

}  // namespace sconce

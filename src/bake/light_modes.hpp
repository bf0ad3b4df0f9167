// What a bake does with each light, where `extras.sconce` leaves the choice to it.
#pragma once

#include <sconce/scene.hpp>

namespace sconce::baking {

/// Sets each light's `baked_mode`, and the sun's. `wanted` is for those that have no mode of their own.
void choose_light_modes(Scene& scene, LightMode wanted);

}  // namespace sconce::baking

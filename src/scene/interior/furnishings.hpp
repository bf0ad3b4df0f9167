// What stands, hangs and shines in the rooms. Things that belong on a wall have their back at z = 0.
#pragma once

#include "scene/interior/model.hpp"

namespace sconce::interior {

// Furniture

/// With one seat it is an armchair.
Model sofa(Finish cover, int seats);
Model cushion(Finish cover);
Model dining_chair();
/// On four turned legs. `size` is its width, height and depth.
Model table(vec3 size, Finish top);
Model round_table(float radius, float height);
/// `seed` picks the books.
Model bookcase(float width, float height, int seed);
Model book_pile(int count, int seed);
Model rug(float length);

// Ornaments

/// Centred on the origin, half as wide again as it is high.
Model picture(Finish painting, float width);
Model vase(Finish finish, float height);
Model potted_palm(float height);
/// These two move, so they join the scene as several nodes. The mobile hangs from `place`.
void add_armillary_sphere(Scene& scene, const mat4& place);
void add_mobile(Scene& scene, const mat4& place);

// Lamps

Model wall_sconce();
/// A table lamp or, when it is tall, a floor lamp.
Model shaded_lamp(float height);
/// It hangs `drop` metres below the origin.
Model chandelier(float radius, float drop, float candela);

}  // namespace sconce::interior

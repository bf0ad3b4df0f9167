// Where reflection probes go. The probes that these return have no pictures.
#pragma once

#include "bake/reflections/survey.hpp"

namespace sconce::baking {

struct PlacedProbe {
    ReflectionProbe probe;
    bool may_be_buried = false;  ///< if its picture is black, it is inside a solid
};

/// Those that the scene's nodes ask for. Throws Error if one cannot be made, or if there are too many.
std::vector<PlacedProbe> requested_probes(const Scene& scene);

/// About one for each room, and none for a lone object. `origin` is that of the survey's scene space.
std::vector<PlacedProbe> automatic_probes(const RoomSurvey& survey, glm::dvec3 origin);

}  // namespace sconce::baking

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

/// About one for each room that `survey` has seen, and none for a lone object. `origin` is that of its scene space.
std::vector<PlacedProbe> probes_for(const RoomSurvey& survey, glm::dvec3 origin);

/// Surveys a scene and places its probes, in short slices. `scene` and `traced` must outlive it.
class AutomaticPlacement {
public:
    AutomaticPlacement(Context& context, const Scene& scene, const trace::TracedScene& traced);

    /// Returns the probes once it is done.
    std::optional<std::vector<PlacedProbe>> advance();

private:
    Context& context_;
    const Scene& scene_;
    const trace::TracedScene& traced_;
    std::vector<Bounds> subjects_;  ///< those left to try, the last one first
    std::optional<RoomSurvey> survey_;
};

}  // namespace sconce::baking

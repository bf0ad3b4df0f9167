// Pictures of rooms for glossy surfaces to reflect, as plain data. docs/reflection-probes.md describes their use.
#pragma once

#include <sconce/image.hpp>

#include <glm/ext/quaternion_float.hpp>

#include <optional>
#include <string>

namespace sconce {

/// WebGPU's default limit on the layers of a texture.
inline constexpr size_t max_reflection_probes = 256;

/// A node's `extras.sconce.reflectionProbe`. Boxes are centred on the node; they and `offset` are in its own space.
struct ReflectionProbeSettings {
    glm::vec3 size{2};                        ///< of the room's box; above 0
    std::optional<glm::vec3> influence_size;  ///< none: `size`
    glm::vec3 offset{0};                      ///< where the picture is taken from
    std::optional<float> blend_distance;      ///< metres, above 0; none: a tenth of the box's shortest side
    int32_t priority = 0;
    bool box_projection = true;
};

/// In metres from a probe's position, along the probe's own axes.
struct ProbeBox {
    glm::vec3 min{-1};
    glm::vec3 max{1};

    bool operator==(const ProbeBox&) const = default;
};

struct ReflectionProbe {
    std::string name;
    glm::dvec3 position{0};  ///< in the world: where the picture is taken from
    glm::quat rotation{1, 0, 0, 0};
    ProbeBox box;  ///< the room's walls, which the picture is projected on
    /// Where the probe is used. Outside `box` it only fills what other probes of its priority leave open.
    ProbeBox influence;
    float blend_distance = 0.2f;  ///< metres, above 0: how far outside `influence` the probe fades out
    int32_t priority = 0;         ///< a higher one hides a lower one, and equal ones are mixed
    bool box_projection = true;   ///< false: the picture is infinitely far away
    /// Radiance along the probe's axes, unfiltered, as a square octahedral map: +y in the middle, +x to the right and
    /// +z below. Empty: the probe is only placed, and is not used until it is captured.
    Image picture;

    bool operator==(const ReflectionProbe&) const = default;
};

}  // namespace sconce

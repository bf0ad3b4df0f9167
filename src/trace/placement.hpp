// One primitive in one place.
#pragma once

#include <sconce/scene.hpp>

namespace sconce::trace {

/// TracedPlacement in scene.wgsl, which describes the fields.
struct alignas(16) Placement {
    enum Flags : uint32_t { with_normals = 1, mirrored = 2, backdrop = 4, unseen = 8 };
    static constexpr uint16_t no_layer = 0xffff;

    glm::mat3x4 to_scene{1};
    glm::mat3x4 from_scene{1};
    glm::mat3x2 to_lightmap{1};
    uint16_t front_layer = no_layer;
    uint16_t back_layer = no_layer;
    float lightmap_scale = 1;
    uint32_t material = 0;
    uint32_t root = 0;
    uint32_t flags = 0;
};
static_assert(sizeof(Placement) == 144);

/// An unlit primitive is taken for a sky or a distant view, unless it has a lightmap or its node has a role.
bool is_backdrop(const Scene& scene, const Node& node, Index primitive);

/// Where a placement is in the lightmap atlas.
struct AtlasPage {
    uint32_t placement;
    uint32_t page;
    Index node;
    Index primitive;
    bool is_double_sided;
};

}  // namespace sconce::trace

// The points on a scene's surfaces that its lightmap texels stand for.
#pragma once

#include <sconce/scene.hpp>

#include <glm/ext/vector_int3_sized.hpp>

#include "bake/lightmap/borders.hpp"

namespace sconce::baking {

/// Texel in texel.wgsl, which describes the fields.
struct Texel {
    enum Flags : uint16_t { whole = 1, back = 2 };

    glm::vec3 position;
    float width;
    uint32_t face_normal;
    uint32_t normal;
    uint16_t x;
    uint16_t y;
    uint16_t layer;
    uint16_t flags;
};
static_assert(sizeof(Texel) == 32);

/// How a page lies on the surface at a texel. The directions are in scene space, times 127.
struct TexelFrame {
    glm::i8vec3 along_x;
    glm::i8vec3 along_y;
    glm::i8vec3 normal;
    bool is_mirrored;  ///< from the side that is lit, the turn from x to y is clockwise
    float step;        ///< to the next texel in metres, along the axis where that is farther
};

/// A lightmap's layers are its pages, then the backs of those pages that have double-sided surfaces.
struct AtlasLayers {
    uint32_t size = 0;  ///< in texels
    uint32_t count = 0;
    std::vector<std::optional<uint32_t>> back_of_page;
};

struct AtlasTexels {
    AtlasLayers layers;
    /// Every texel that a triangle touches, once. Texels that are close in the list are close on a surface.
    std::vector<Texel> texels;
    std::vector<TexelFrame> frames;  ///< one for each texel
    std::vector<BorderEdge> borders;
};

/// The texels of the nodes that have an `atlas` and are `lightmapped`, in `pose` and relative to `origin`.
AtlasTexels rasterize_atlas(const Scene& scene, const Pose& pose, const std::vector<bool>& lightmapped,
                            glm::dvec3 origin, const ParallelFor& threads);

}  // namespace sconce::baking

// Where each light's shadow maps lie in the atlas, and what they look at.
#pragma once

#include "render/scene_scale.hpp"
#include "render/view.hpp"

namespace sconce::render {

/// ShadowView in frame.wgsl, which describes the fields.
struct ShadowView {
    glm::mat4 projection{0};
    glm::vec2 corner{0};
    float size = 0;
    float fade = 0;
};
static_assert(sizeof(ShadowView) == 80);

struct ShadowLayout {
    ShadowLayout() = default;
    /// Gives tiles to `lights`: four cascades to a directional light, one map to a narrow spot, and six to any other.
    /// Each of the two kinds, directional and local, shares a square that is `width` texels wide (0: chosen here).
    ShadowLayout(std::span<const gpu_scene::LightRecord> lights, Size output, uint32_t width);

    struct Range {
        uint32_t first = 0;
        uint32_t count = 0;  ///< 0 for the faintest lights, if tiles for all would be too small to use
    };
    std::vector<Range> by_light;
    std::vector<ShadowView> views;
    Size atlas{1, 1};
};

/// Sets the projections of one light's views. Small moves of the camera leave them exactly as they were.
void aim_shadow_views(std::span<ShadowView> views, const gpu_scene::LightRecord& light, const SceneScale& scale,
                      const View& camera);

}  // namespace sconce::render

#include "render/shadow_views.hpp"

#include <glm/matrix.hpp>

#include <numeric>

namespace sconce::render {
namespace {

using gpu_scene::LightRecord;

constexpr uint32_t cascade_count = 4;
constexpr uint32_t min_tile = 32;
/// Texels around a local light's map, for the filter and for points lifted off their surface.
constexpr float border = 5;
/// In ndc.
constexpr float cascade_fade = 0.15f;

uint32_t view_count(const LightRecord& light) {
    if (light.is_directional()) return cascade_count;
    return light.outer_cosine() >= 0.5f ? 1 : 6;
}

/// Fills a square below the rows that are already in use with the tiles of one kind of light.
void add_tiles(ShadowLayout& layout, std::span<const LightRecord> lights, bool directional, uint32_t width,
               uint32_t& top) {
    std::vector<uint32_t> order(lights.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](uint32_t i) { return luminance(lights[i].intensity); });

    const uint32_t first = layout.views.size();
    const uint32_t capacity = (width / min_tile) * (width / min_tile);
    uint32_t count = 0;
    for (const uint32_t light : order) {
        const uint32_t wanted = view_count(lights[light]);
        if (lights[light].is_directional() != directional || count + wanted > capacity) continue;
        layout.by_light[light] = {first + count, wanted};
        count += wanted;
    }

    const uint32_t columns = std::max(uint32_t(std::ceil(std::sqrt(count))), directional ? 2u : 3u);
    const uint32_t tile = width / columns;
    for (uint32_t i = 0; i < count; ++i)
        layout.views.push_back({.corner = {i % columns * tile, top + i / columns * tile}, .size = float(tile)});
    top += (count + columns - 1) / columns * tile;
}

uint32_t automatic_width(std::span<const LightRecord> lights, Size output) {
    return output.area() > 1280 * 720 || lights.size() > 16 ? 4096 : 2048;
}

/// Rows: right, up, and `forward`.
glm::mat3 facing(glm::vec3 forward) {
    const glm::vec3 up = std::abs(forward.y) < 0.999f ? glm::vec3{0, 1, 0} : glm::vec3{0, 0, 1};
    const glm::vec3 right = glm::normalize(glm::cross(forward, up));
    return {right, glm::cross(right, forward), forward};
}

/// Measures distance from `origin` along `axis`, in units of `length`.
glm::vec4 ruler(glm::vec3 axis, glm::vec3 origin, float length) {
    return glm::vec4{axis, -glm::dot(axis, origin)} / length;
}

void aim_local(ShadowView& view, glm::vec3 position, glm::vec3 forward, float tangent, float near_plane) {
    const glm::mat3 axes = facing(forward);
    const float spread = tangent * view.size / (view.size - 2 * border);
    view.projection = glm::transpose(glm::mat4{ruler(axes[0], position, spread), ruler(axes[1], position, spread),
                                               glm::vec4{0, 0, 0, near_plane}, ruler(forward, position, 1)});
}

/// A square of `radius` around `center`, which moves in steps of whole texels so that edges do not crawl.
void aim_cascade(ShadowView& view, glm::vec3 axis, glm::vec3 center, float radius, const gpu_scene::Box& casters) {
    const glm::mat3 axes = facing(axis);
    const float half_width = radius / (1 - cascade_fade);
    const float step = std::floor(view.size / 16) * 2 * half_width / view.size;
    const glm::vec3 snapped = axes * (glm::round(center * axes / step) * step);

    const float depth = 1.01f * casters.radius();
    view.projection = glm::transpose(glm::mat4{ruler(axes[0], snapped, half_width),
                                               ruler(axes[1], snapped, half_width),
                                               ruler(-axis, casters.center + axis * depth, 2 * depth),
                                               {0, 0, 0, 1}});
    view.fade = cascade_fade;
}

/// The last cascade holds every caster. The sizes of the others depend on the scene alone, so that nothing shimmers
/// as the camera moves, and they lie where its view enters the scene.
void aim_cascades(std::span<ShadowView> views, glm::vec3 axis, const SceneScale& scale, const View& camera) {
    const float ratio = std::clamp(std::cbrt(scale.content.radius() / (6 * scale.detail_radius)), 2.0f, 6.0f);
    const float entry = scale.content.distance_to(camera.eye);
    float radius = scale.casters.radius();
    aim_cascade(views.back(), axis, scale.casters.center, radius, scale.casters);
    for (size_t i = views.size() - 1; i-- > 0;) {
        const bool around_content = radius / ratio > scale.content.radius();
        radius = around_content ? scale.content.radius() : radius / ratio;
        const glm::vec3 ahead = camera.eye + camera.forward * (entry + 0.75f * radius);
        aim_cascade(views[i], axis, around_content ? scale.content.center : ahead, radius, scale.casters);
    }
}

}  // namespace

ShadowLayout::ShadowLayout(std::span<const LightRecord> lights, Size output, uint32_t width) : by_light(lights.size()) {
    if (width == 0) width = automatic_width(lights, output);
    uint32_t height = 0;
    add_tiles(*this, lights, true, width, height);
    add_tiles(*this, lights, false, width, height);
    if (height > 0) atlas = {width, height};
}

void aim_shadow_views(std::span<ShadowView> views, const LightRecord& light, const SceneScale& scale,
                      const View& camera) {
    const float near_plane = 1e-4f * scale.detail_radius;
    if (views.size() == cascade_count) {
        aim_cascades(views, light.axis, scale, camera);
    } else if (views.size() == 1) {
        const float tangent = std::max(std::tan(std::acos(std::min(light.outer_cosine(), 1.0f))), 1e-3f);
        aim_local(views[0], light.position, light.axis, tangent, near_plane);
    } else {
        for (uint32_t face = 0; face < views.size(); ++face) {
            glm::vec3 forward{0};
            forward[face / 2] = face % 2 == 0 ? 1 : -1;
            aim_local(views[face], light.position, forward, 1, near_plane);
        }
    }
}

}  // namespace sconce::render

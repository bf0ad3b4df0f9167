#include "gpu_scene/sky.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <ranges>

#include "gpu/checks.hpp"
#include "gpu_scene/panorama.hpp"
#include "gpu_scene/textures.hpp"

namespace sconce::gpu_scene {
namespace {

constexpr float max_light = 1e20f;
/// On a clear day the sky gives about a fifth of the sun's illuminance.
constexpr float sky_radiance_per_lux = 0.06f;

LightRecord checked(const Sun& sun) {
    gpu::check_range("sun.lux", sun.lux, 0, max_light);
    const glm::vec3 direction = glm::make_vec3(sun.direction.data());
    if (!std::isnormal(glm::length(glm::dvec3{direction}))) throw Error{"sun.direction must be finite, and not zero"};
    return directional_light(direction, glm::vec3{sun.lux});
}

/// With none, a dark one above and to the right of a default view.
LightRecord brightest_sun(std::initializer_list<std::span<const LightRecord>> lists) {
    LightRecord sun = directional_light({0.55f, 0.75f, 0.35f}, glm::vec3{0});
    for (const LightRecord& light : lists | std::views::join) {
        if (light.is_directional() && luminance(light.intensity) > luminance(sun.intensity)) sun = light;
    }
    return sun;
}

Image panorama_of(const Environment& environment, const LightRecord& sun) {
    if (environment.image) {
        if (environment.image->size.empty()) throw Error{"environment.image has no pixels"};
        return without_bad_values(*environment.image);
    }
    if (!environment.color)
        return built_in_sky(std::max(1.0f, sky_radiance_per_lux * luminance(sun.intensity)), -sun.axis);
    for (const float channel : *environment.color) gpu::check_range("environment.color", channel, 0, max_light);
    return Image{{1, 1}, {glm::make_vec3(environment.color->data()), 1}};
}

}  // namespace

Sky::Sky(const Scene& scene, Environment environment, std::optional<Sun> sun,
         std::span<const LightRecord> scene_lights) {
    const std::optional<BakedLighting>& baked = scene.baked;
    if (baked && !environment.image && !environment.color) {
        environment = {baked->environment_image ? &*baked->environment_image : nullptr, baked->environment_color};
    }
    if (baked && !sun) sun = baked->sun;
    if (sun && sun->lux != 0) {
        suns.push_back(checked(*sun));
        if (baked && sun == baked->sun) suns.back().set_mode(baked->sun_mode);
    }
    radiance = background = panorama_of(environment, brightest_sun({suns, scene_lights}));
    if (const std::optional<LightRecord> found = extract_sun(radiance)) suns.push_back(*found);
}

}  // namespace sconce::gpu_scene

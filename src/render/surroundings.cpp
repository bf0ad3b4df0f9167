#include "render/surroundings.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <ranges>

#include "gpu/checks.hpp"
#include "gpu/commands.hpp"
#include "lighting/image_based.hpp"
#include "render/panorama.hpp"

namespace sconce::render {
namespace {

using gpu_scene::LightRecord;

constexpr float max_light = 1e20f;
/// On a clear day the sky gives about a fifth of the sun's illuminance.
constexpr float sky_radiance_per_lux = 0.06f;

LightRecord checked(const Sun& sun) {
    gpu::check_range("sun.lux", sun.lux, 0, max_light);
    const glm::vec3 direction = glm::make_vec3(sun.direction.data());
    if (!std::isnormal(glm::length(glm::dvec3{direction}))) throw Error{"sun.direction must be finite, and not zero"};
    return gpu_scene::directional_light(direction, glm::vec3{sun.lux});
}

/// With none, a dark one above and to the right of a default view.
LightRecord brightest_sun(std::initializer_list<std::span<const LightRecord>> lists) {
    LightRecord sun = gpu_scene::directional_light({0.55f, 0.75f, 0.35f}, glm::vec3{0});
    for (const LightRecord& light : lists | std::views::join) {
        if (light.is_directional() && luminance(light.intensity) > luminance(sun.intensity)) sun = light;
    }
    return sun;
}

Image panorama_of(const Environment& environment, const LightRecord& sun) {
    if (environment.image) {
        if (environment.image->size.empty()) throw Error{"environment.image has no pixels"};
        return gpu_scene::without_bad_values(*environment.image);
    }
    if (!environment.color)
        return built_in_sky(std::max(1.0f, sky_radiance_per_lux * luminance(sun.intensity)), -sun.axis);
    for (const float channel : *environment.color) gpu::check_range("environment.color", channel, 0, max_light);
    return Image{{1, 1}, {glm::make_vec3(environment.color->data()), 1}};
}

}  // namespace

Surroundings::Surroundings(Context& context, const RendererOptions& options, std::span<const LightRecord> scene_lights)
    : panorama_sampler(lighting::create_panorama_sampler(context)) {
    if (options.sun && options.sun->lux != 0) suns.push_back(checked(*options.sun));
    Image image = panorama_of(options.environment, brightest_sun({suns, scene_lights}));
    const gpu_scene::HdrTexture background{context, "environment", image};
    panorama = gpu::create_view(background.texture);
    panorama_scale = background.scale;

    if (const std::optional<LightRecord> sun = extract_sun(image)) suns.push_back(*sun);
    mean_radiance = mean_luminance(image);
    const gpu_scene::HdrTexture source{context, "environment", image, lighting::max_prefiltered_width};
    cube_scale = source.scale;
    gpu::submit(context, [&](WGPUCommandEncoder encoder) {
        cube = lighting::prefilter_environment(context, encoder, source.texture);
        brdf_table = lighting::integrate_brdf(context, encoder);
    });
}

}  // namespace sconce::render

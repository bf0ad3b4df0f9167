#include <algorithm>
#include <numbers>

#include "io/gltf/load.hpp"

namespace sconce::gltf {
namespace {

constexpr double pi = std::numbers::pi;

/// Exporters write 0 for a range, a far plane or an aspect ratio that is not set.
std::optional<float> optional_positive(const Field& field) {
    return field.number(0) == 0 ? std::nullopt : std::optional<float>{field.positive()};
}

Light read_light(const Field& field) {
    Light light{.name = std::string{field["name"].text("")}};
    if (!field["type"]) field["type"].fail("is missing");
    light.type = field["type"].choice<LightType>(
        {{"directional", LightType::directional}, {"point", LightType::point}, {"spot", LightType::spot}});
    light.color = glm::max(field["color"].numbers(light.color), 0.0f);
    light.intensity = field["intensity"].number(light.intensity);
    if (light.intensity < 0) field["intensity"].fail("must not be negative");
    if (light.type != LightType::directional) light.range = optional_positive(field["range"]);
    light.outer_cone_angle = std::min(field["spot"]["outerConeAngle"].positive(light.outer_cone_angle), pi / 2);
    light.inner_cone_angle = std::clamp<float>(field["spot"]["innerConeAngle"].number(0), 0, light.outer_cone_angle);
    return light;
}

SceneCamera read_camera(const Field& field) {
    SceneCamera camera{.name = std::string{field["name"].text("")}};
    camera.orthographic = field["type"].choice<bool>({{"perspective", false}, {"orthographic", true}});
    const Field lens = field[camera.orthographic ? "orthographic" : "perspective"];
    if (camera.orthographic) {
        camera.half_extent = {lens["xmag"].number(), lens["ymag"].number()};
        if (camera.half_extent.x == 0 || camera.half_extent.y == 0) lens.fail("has an xmag or ymag of 0");
        camera.near_plane = lens["znear"].number();
        camera.far_plane = lens["zfar"].positive();
    } else {
        camera.vertical_fov = lens["yfov"].positive();
        if (camera.vertical_fov >= pi) lens["yfov"].fail("must be in radians, and below pi");
        camera.aspect_ratio = optional_positive(lens["aspectRatio"]);
        camera.near_plane = lens["znear"].positive();
        camera.far_plane = optional_positive(lens["zfar"]);
    }
    if (camera.far_plane && *camera.far_plane <= camera.near_plane) lens["zfar"].fail("must be beyond znear");
    return camera;
}

}  // namespace

void load_lights_and_cameras(const Field& root, Scene& scene) {
    for (const Field& light : root.extension("KHR_lights_punctual")["lights"].items()) {
        scene.lights.push_back(read_light(light));
    }
    for (const Field& camera : root["cameras"].items()) scene.cameras.push_back(read_camera(camera));
}

}  // namespace sconce::gltf

#include "view_options.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "image_files.hpp"

namespace sconce::cli {
namespace {

constexpr float usual_fov_degrees = 60;
constexpr double most_light = 1e12;  // the sun's disc is 1.6e9 nits

glm::dvec3 parse_point(const std::string& text) {
    const std::vector<double> xyz = parse_numbers(text, 3);
    return {xyz[0], xyz[1], xyz[2]};
}

float checked_light(double amount) {
    if (amount < 0 || amount > most_light) throw UsageError{"light must be from 0 to 1e12"};
    return float(amount);
}

}  // namespace

void CameraOptions::declare(Arguments& arguments) {
    const Option eye = arguments.option("--eye", "X,Y,Z", "Where the camera stands",
                                        [this](const std::string& text) { eye_ = parse_point(text); });
    const Option target = arguments.option("--target", "X,Y,Z", "What it looks at",
                                           [this](const std::string& text) { target_ = parse_point(text); });
    eye.needs(target);
    target.needs(eye);
    arguments.number("--fov", fov_degrees_, 0.01f, 179.0f,
                     "The vertical field of view in degrees (60, or the camera's own)");
    arguments
        .option("--camera", "NAME", "One of the scene's cameras, by name or number",
                [this](const std::string& text) { camera_ = text; })
        .excludes(eye);
}

Viewpoint CameraOptions::viewpoint(const Scene& scene, double seconds, Size size) const {
    const Pose pose = pose_at(scene, seconds);
    if (eye_) {
        if (eye_ == target_) throw UsageError{"--eye and --target must be different points"};
        Viewpoint viewpoint = look_at(*eye_, *target_, glm::radians(fov_degrees_.value_or(usual_fov_degrees)));
        // The target may lie far beyond the scene, only to give a direction.
        const Bounds box = bounds(scene, pose);
        if (const float close = box.empty() ? 0 : float(glm::length(box.extent()) / 10'000); close > 0) {
            viewpoint.lens.near_plane = std::min(viewpoint.lens.near_plane, close);
        }
        return viewpoint;
    }
    Viewpoint viewpoint = camera_ ? named_viewpoint(scene, pose, *camera_) : default_viewpoint(scene, pose, size);
    if (fov_degrees_) {
        if (viewpoint.lens.orthographic) throw UsageError{"--fov does not apply: the camera is orthographic"};
        viewpoint.lens.vertical_fov = glm::radians(*fov_degrees_);
    }
    return viewpoint;
}

void LightOptions::declare(Arguments& arguments) {
    arguments.option("--env", "FILE|R,G,B", "A panorama or a colour, all around (a bake's, else the built-in sky)",
                     [this](const std::string& text) { parse_environment(text); });
    arguments.option("--sun", "X,Y,Z,LUX", "Add a sun in that direction",
                     [this](const std::string& text) { parse_sun(text); });
}

void LightOptions::parse_environment(const std::string& text) {
    file_.clear();
    color_.reset();
    if (text.find_first_not_of("0123456789.,+-eE ") != std::string::npos) {
        file_ = text;
    } else {
        const glm::dvec3 rgb = parse_point(text);
        color_ = {checked_light(rgb.r), checked_light(rgb.g), checked_light(rgb.b)};
    }
}

void LightOptions::parse_sun(const std::string& text) {
    const std::vector<double> values = parse_numbers(text, 4);
    const glm::vec3 direction = glm::normalize(glm::dvec3{values[0], values[1], values[2]});
    if (!(glm::length(direction) > 0)) throw UsageError{"x,y,z must point somewhere"};
    sun_ = {{direction.x, direction.y, direction.z}, checked_light(values[3])};
}

Environment LightOptions::load_environment() {
    if (file_.empty()) return {.color = color_};
    image_ = read_with_notice(file_).image;
    return {.image = &image_};
}

}  // namespace sconce::cli

// The options that place a camera, and those that add light to a scene.
#pragma once

#include <sconce/render.hpp>
#include <sconce/viewpoint.hpp>

#include "arguments.hpp"

namespace sconce::cli {

/// --eye, --target, --fov and --camera.
class CameraOptions {
public:
    void declare(Arguments& arguments);
    [[nodiscard]] Viewpoint viewpoint(const Scene& scene, double seconds, Size size) const;

private:
    std::optional<glm::dvec3> eye_, target_;
    std::optional<float> fov_degrees_;
    std::optional<std::string> camera_;
};

/// --env and --sun.
class LightOptions {
public:
    void declare(Arguments& arguments);
    /// Reads the environment's file, if there is one. The result refers to this object.
    [[nodiscard]] Environment load_environment();
    [[nodiscard]] const std::optional<Sun>& sun() const { return sun_; }

private:
    void parse_environment(const std::string& text);
    void parse_sun(const std::string& text);

    std::filesystem::path file_;
    Image image_;
    std::optional<std::array<float, 3>> color_;
    std::optional<Sun> sun_;
};

}  // namespace sconce::cli

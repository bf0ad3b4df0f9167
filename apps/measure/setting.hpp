// The camera and the sky that a scene is measured under.
#pragma once

#include <sconce/gpu.hpp>
#include <sconce/scene.hpp>

#include <filesystem>

namespace sconce::measure {

struct Setting {
    Camera camera;
    Environment environment;
    std::filesystem::path truth;  ///< another renderer's picture of it, or empty
};

/// From the scene's entry in the nearest cameras.json above `path`; else its default view and sky.
Setting setting_of(const std::filesystem::path& path, const Scene& scene, Size size);

}  // namespace sconce::measure

// Where a scene is seen from.
#pragma once

#include <sconce/scene.hpp>

#include <string_view>

namespace sconce {

struct Viewpoint {
    glm::dmat4 world{1};  ///< the camera's place, without scale; it looks down its -z
    SceneCamera lens;

    [[nodiscard]] glm::dmat4 view() const;
    /// To WebGPU's clip space, with reversed depth. The lens gives the height that is seen and `size` the width, so
    /// that pixels are square.
    [[nodiscard]] glm::dmat4 projection(Size size) const;
};

/// Upright, with `vertical_fov` in radians. Throws if the two points are the same.
Viewpoint look_at(glm::dvec3 eye, glm::dvec3 target, float vertical_fov);

/// Through the camera with that name or number, or on the node with that name. Throws an Error that lists the names.
Viewpoint named_viewpoint(const Scene& scene, const Pose& pose, std::string_view name);

/// The scene's first camera, if it has one; else `automatic_viewpoint`.
Viewpoint default_viewpoint(const Scene& scene, const Pose& pose, Size size);

/// A long view from inside, at eye height, if the scene is an interior. Otherwise a view that just holds all of it,
/// but for sky domes and ground planes; a room with three walls is seen through the fourth. Scaling or moving the scene
/// does not change the picture.
Viewpoint automatic_viewpoint(const Scene& scene, const Pose& pose, Size size);

}  // namespace sconce

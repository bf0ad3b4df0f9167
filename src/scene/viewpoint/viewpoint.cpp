#include <sconce/viewpoint.hpp>

#include <glm/ext/matrix_transform.hpp>

#include <cmath>

namespace sconce {
namespace {

/// A camera's axes, square and of unit length, from the way it looks and roughly which way is up.
glm::dmat4 camera_frame(glm::dvec3 eye, glm::dvec3 back, glm::dvec3 up) {
    back = glm::normalize(back);
    const glm::dvec3 right = glm::normalize(glm::cross(up, back));
    return {glm::dvec4{right, 0}, glm::dvec4{glm::cross(back, right), 0}, glm::dvec4{back, 0}, glm::dvec4{eye, 1}};
}

Viewpoint through(const Scene& scene, const Pose& pose, size_t node) {
    const glm::dmat4& world = pose.world[node];
    const Viewpoint viewpoint{camera_frame(world[3], world[2], world[1]), scene.cameras[*scene.nodes[node].camera]};
    if (std::isnan(viewpoint.world[0][0])) throw Error{"the camera's node has a scale of 0, so it looks nowhere"};
    return viewpoint;
}

}  // namespace

glm::dmat4 Viewpoint::view() const { return glm::inverse(world); }

glm::dmat4 Viewpoint::projection(Size size) const {
    const double near = lens.near_plane;
    glm::dmat4 matrix{0};
    if (lens.orthographic) {
        const double far = lens.far_plane.value_or(near + 1000 * lens.half_extent.y);
        matrix[1][1] = 1 / double{lens.half_extent.y};
        matrix[2][2] = 1 / (far - near);
        matrix[3] = {0, 0, far / (far - near), 1};
    } else {
        const double at_infinity = lens.far_plane ? near / (*lens.far_plane - near) : 0;
        matrix[1][1] = 1 / std::tan(lens.vertical_fov / 2.0);
        matrix[2] = {0, 0, at_infinity, -1};
        matrix[3][2] = near * (1 + at_infinity);
    }
    matrix[0][0] = matrix[1][1] * size.height / size.width;
    return matrix;
}

Viewpoint look_at(glm::dvec3 eye, glm::dvec3 target, float vertical_fov) {
    const double distance = glm::distance(eye, target);
    if (!(distance > 0)) throw Error{"the eye and the target must be different points"};
    const glm::dvec3 back = (eye - target) / distance;
    const glm::dvec3 up = std::abs(back.y) < 1 - 1e-9 ? glm::dvec3{0, 1, 0} : glm::dvec3{0, 0, -back.y};
    // Reversed float depth loses nothing to a close near plane.
    return {camera_frame(eye, back, up), {.vertical_fov = vertical_fov, .near_plane = float(distance / 1000)}};
}

Viewpoint named_viewpoint(const Scene& scene, const Pose& pose, std::string_view name) {
    std::string names;
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
        const Node& node = scene.nodes[i];
        if (!node.camera) continue;
        const std::string& own = scene.cameras[*node.camera].name;
        const std::string number = std::to_string(*node.camera);
        if (name == own || name == node.name || name == number) return through(scene, pose, i);
        names += (names.empty() ? "" : ", ") + (!own.empty() ? own : !node.name.empty() ? node.name : number);
    }
    throw Error{"there is no camera named \"" + std::string{name} + "\"; the scene has " +
                (names.empty() ? "none" : names)};
}

Viewpoint default_viewpoint(const Scene& scene, const Pose& pose, Size size) {
    std::optional<size_t> first;
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
        const std::optional<Index>& camera = scene.nodes[i].camera;
        if (camera && (!first || camera < scene.nodes[*first].camera)) first = i;
    }
    return first ? through(scene, pose, *first) : automatic_viewpoint(scene, pose, size);
}

}  // namespace sconce

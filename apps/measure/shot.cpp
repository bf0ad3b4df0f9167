#include "shot.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <cmath>
#include <numbers>

#include "camera.hpp"

namespace sconce::measure {
namespace {

// In output pixels a frame, so that a small picture poses the same problem as a large one.
constexpr double standard_speed = 2.7;
constexpr double drift_speed = 0.11;

/// Follows `value` near 0, and turns back smoothly at `limit`.
double swing(double value, double limit) { return limit * std::sin(value / limit); }

}  // namespace

Shot::Shot(const Setup& setup, Motion motion, Size output, uint32_t frames, uint32_t seed)
    : setup_{setup}, motion_{motion}, output_{output}, middle_{frames / 2.0} {
    if (seed == 0) return;
    Random random{seed, uint32_t(motion)};
    heading_ = random.between(-std::numbers::pi, std::numbers::pi);
    speed_ = std::pow(6, random.between(-1, 1));
}

RenderFrame Shot::frame(size_t index) const {
    RenderFrame frame{cli::camera_of(viewpoint(speed_ * (double(index) - middle_)), output_)};
    if (motion_ == Motion::objects) frame.time_seconds = speed_ * double(index) * frame.delta_seconds;
    frame.pre_exposure = setup_.exposure;
    return frame;
}

Viewpoint Shot::viewpoint(double step) const {
    Viewpoint moved = setup_.viewpoint;
    glm::dmat4& world = moved.world;
    const double pixels = step * (motion_ == Motion::drift ? drift_speed : standard_speed);
    const double half_height = std::tan(moved.lens.vertical_fov / 2.0);
    const double radians = pixels * 2 * half_height / output_.height;
    // How far the picture's sides turn or grow, for the motions that leave its middle in place.
    const double at_sides = std::copysign(2.0, std::cos(heading_)) * pixels / output_.width;
    const glm::dvec3 along{std::cos(heading_), std::sin(heading_), 0}, across{-along.y, along.x, 0}, ahead{0, 0, -1};
    // A fast camera swings back before it can meet what is near.
    const double distance = setup_.distance, reach = 0.6 * setup_.clearance;

    switch (motion_) {
        case Motion::pan:
        case Motion::drift:
            world = glm::translate(world, along * swing(radians * distance, reach));
            break;
        case Motion::orbit:
            world = glm::rotate(glm::translate(world, ahead * distance), swing(radians, reach / distance), across);
            world = glm::translate(world, -ahead * distance);
            break;
        case Motion::yaw:
            world = glm::rotate(world, swing(radians, 0.7), across);
            break;
        case Motion::roll:
            world = glm::rotate(world, at_sides, ahead);
            break;
        case Motion::dolly:
            world = glm::translate(world, ahead * swing(at_sides * distance, reach));
            break;
        case Motion::zoom:
            moved.lens.vertical_fov = float(2 * std::atan(half_height * std::exp(-swing(at_sides, 0.5))));
            break;
        case Motion::still:
        case Motion::objects:
            break;
    }
    return moved;
}

}  // namespace sconce::measure

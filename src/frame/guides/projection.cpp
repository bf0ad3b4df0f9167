#include "frame/guides/projection.hpp"

#include <cmath>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <sconce/guides.hpp>

namespace sconce {

Matrix jittered(const Matrix& projection, Jitter jitter, Size size) {
    glm::dmat4 shift{1};
    shift[3].x = 2.0 * jitter.x / size.width;
    shift[3].y = -2.0 * jitter.y / size.height;
    const glm::dmat4 shifted = shift * glm::make_mat4(projection.values.data());
    return glm::value_ptr(shifted);
}

namespace frame {
namespace {

glm::dmat4 invertible(const char* name, const Matrix& matrix) {
    const glm::dmat4 converted = glm::make_mat4(matrix.values.data());
    if (!std::isnormal(glm::determinant(converted))) throw Error{std::string{name} + " must be finite and invertible"};
    return converted;
}

}  // namespace

Projection::Projection(const Camera& camera)
    : view_(invertible("camera.view", camera.view)),
      projection_(invertible("camera.projection", camera.projection)),
      is_perspective_(projection_[2].w != 0) {
    // In perspective, an unprojected point's w is one over its distance. An orthographic camera looks down -z.
    const glm::dvec4 per_depth = glm::inverse(projection_)[2];
    is_reversed_ = (is_perspective_ ? per_depth.w : per_depth.z) > 0;
    if (!is_reversed_) projection_ = glm::row(projection_, 2, glm::row(projection_, 3) - glm::row(projection_, 2));
}

glm::mat4 Projection::change_to(const Projection& previous) const {
    return previous.projection_ * (previous.view_ * glm::inverse(view_)) * glm::inverse(projection_) - glm::dmat4{1};
}

glm::vec4 Projection::distance_numerator() const {
    const bool looks_down_plus_z = is_perspective_ && projection_[2].w > 0;
    return glm::row(glm::inverse(projection_), 2) * (looks_down_plus_z ? 1.0 : -1.0);
}

glm::vec4 Projection::distance_denominator() const { return glm::row(glm::inverse(projection_), 3); }

}  // namespace frame
}  // namespace sconce

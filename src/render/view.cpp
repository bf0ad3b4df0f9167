#include "render/view.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace sconce::render {
namespace {

glm::dmat4 checked(const Matrix& matrix, const std::string& name) {
    const glm::dmat4 result = glm::make_mat4(matrix.values.data());
    if (!std::isnormal(glm::determinant(result))) throw Error{"camera." + name + " must be finite and invertible"};
    return result;
}

/// Cameras look down -z, so depth is reversed when the point at depth 1 has the greater z.
glm::dmat4 with_reversed_depth(glm::dmat4 projection) {
    const bool reversed = projection[2][2] * projection[3][3] > projection[3][2] * projection[2][3];
    if (!reversed)
        for (int column = 0; column < 4; ++column)
            projection[column][2] = projection[column][3] - projection[column][2];
    return projection;
}

}  // namespace

View::View(const Camera& host, glm::dvec3 origin) {
    glm::dmat4 view = checked(host.view, "view");
    const glm::dmat4 projection = with_reversed_depth(checked(host.projection, "projection"));
    camera = {host.view, glm::value_ptr(projection)};

    view[3] = view * glm::dvec4{origin, 1};
    const glm::dmat4 placement = glm::inverse(view);
    view_projection = projection * view;
    eye = placement[3];
    forward = -glm::normalize(glm::dvec3{placement[2]});
    perspective = projection[2][3] != 0;

    const glm::dmat4 rows = glm::transpose(projection * view);
    rays = perspective ? glm::mat3{glm::inverse(glm::transpose(glm::dmat3{rows[0], rows[1], rows[3]}))}
                       : glm::mat3{glm::vec3{0}, glm::vec3{0}, forward};
}

Window Window::covering(const gpu_scene::Box& box, const glm::mat4& projection) {
    Window window{glm::vec2{1}, glm::vec2{-1}};
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 side{corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        const glm::vec4 clip = projection * glm::vec4{box.center + side * box.half_extent, 1};
        if (clip.w <= 0) return {};
        const glm::vec2 ndc = glm::clamp(glm::vec2{clip} / clip.w, -1.0f, 1.0f);
        window = window.joined({ndc, ndc});
    }
    return window;
}

Frustum::Frustum(const glm::mat4& projection, const Window& window) {
    const glm::mat4 rows = glm::transpose(projection);
    planes_ = {rows[0] - rows[3] * window.min.x,
               rows[3] * window.max.x - rows[0],
               rows[1] - rows[3] * window.min.y,
               rows[3] * window.max.y - rows[1],
               rows[2],
               rows[3] - rows[2]};
}

void Frustum::limit(glm::vec3 center, float range) {
    center_ = center;
    range_ = range;
}

bool Frustum::may_see(const gpu_scene::Box& box) const {
    if (range_ && box.distance_to(center_) > *range_) return false;
    return std::ranges::all_of(planes_, [&](glm::vec4 plane) { return box.reach(plane) >= 0; });
}

}  // namespace sconce::render

// A camera in scene space, and what it can see.
#pragma once

#include <sconce/gpu.hpp>

#include "gpu_scene/box.hpp"

namespace sconce::render {

struct View {
    /// `host` with reversed depth, seen from `origin`. Throws if its matrices describe no camera.
    View(const Camera& host, glm::dvec3 origin);

    Camera camera;  ///< in the world
    glm::mat4 view_projection;
    glm::mat3 rays;  ///< from (ndc, 1) to the direction in which that point looks
    glm::vec3 eye;
    glm::vec3 forward;
    bool perspective;
};

/// A rectangle in ndc.
struct Window {
    glm::vec2 min{-1};
    glm::vec2 max{1};

    /// The part of the view that `box` may cover.
    static Window covering(const gpu_scene::Box& box, const glm::mat4& projection);
    [[nodiscard]] Window joined(const Window& other) const {
        return {glm::min(min, other.min), glm::max(max, other.max)};
    }
    bool operator==(const Window&) const = default;
};

class Frustum {
public:
    /// Everything that `projection` takes into `window`, between its near and far planes.
    explicit Frustum(const glm::mat4& projection, const Window& window = {});
    /// Leaves out what is farther than `range` from `center`.
    void limit(glm::vec3 center, float range);

    [[nodiscard]] bool may_see(const gpu_scene::Box& box) const;

private:
    std::array<glm::vec4, 6> planes_;
    glm::vec3 center_{0};
    std::optional<float> range_;
};

}  // namespace sconce::render

// What a host's camera matrices say about depth and motion.
#pragma once

#include <glm/mat4x4.hpp>
#include <sconce/gpu.hpp>

namespace sconce::frame {

/// A camera whose clip space has nearness for depth: 1 at the near plane, 0 at the far one.
class Projection {
public:
    Projection() = default;
    /// Throws for matrices that cannot be inverted.
    explicit Projection(const Camera& camera);

    /// The scale and offset that turn the host's depth into nearness.
    [[nodiscard]] glm::vec2 to_nearness() const { return is_reversed_ ? glm::vec2{1, 0} : glm::vec2{-1, 1}; }

    /// From this clip space to that of `previous`, minus the identity: small motion keeps its precision in floats.
    [[nodiscard]] glm::mat4 change_to(const Projection& previous) const;

    /// The distance along the view axis is the ratio of these, each dotted with (clip x, clip y, nearness, 1).
    [[nodiscard]] glm::vec4 distance_numerator() const;
    [[nodiscard]] glm::vec4 distance_denominator() const;

private:
    glm::dmat4 view_{1};
    glm::dmat4 projection_{1};
    bool is_reversed_ = true;
    bool is_perspective_ = false;
};

}  // namespace sconce::frame

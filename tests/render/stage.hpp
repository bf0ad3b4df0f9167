// Small scenes with known answers, and ways to look at them.
#pragma once

#include <sconce/render.hpp>
#include <sconce/viewpoint.hpp>

#include <numbers>

#include "support/gpu.hpp"

namespace sconce::test {

constexpr float pi = std::numbers::pi_v<float>;

/// A pure Lambert surface.
Material matte(glm::vec3 color = glm::vec3{1});
Material metal(float roughness);
/// Shows `radiance`, and reflects nothing.
Material glowing(glm::vec3 radiance);

/// From -1 to 1 on x and y, facing +z. uv (0, 0) is at the top left.
Primitive quad();
/// Of radius 1.
Primitive sphere(uint32_t rings = 32);
/// From -1 to 1, with one-sided walls that face inwards.
Primitive room();

/// Turns +z to `direction`.
glm::dquat facing(glm::dvec3 direction);

struct Stage : Scene {
    /// A node with a mesh and a material of its own.
    Node& add(Primitive primitive, const Material& material, const Transform& transform = {});
    Node& add(const Light& light, const Transform& transform = {});
    TextureSlot add(const ByteImage& image, const Sampler& sampler = {});
    /// Linearly from `from` at 0 s to `to` at 1 s, and on at the same rate until 2 s.
    void animate(Index node, AnimatedProperty property, const std::vector<float>& from, const std::vector<float>& to);
};

Camera camera_at(const Viewpoint& viewpoint, Size size = {1, 1});
/// Orthographic, from z = 5 down -z. It sees from -`half_width` to `half_width` on x and y.
Camera front_camera(float half_width = 1);
/// Where the centre of a pixel lies in `front_camera`'s view.
glm::vec2 front_position(uint32_t x, uint32_t y, Size size, float half_width = 1);

/// With no upscaler, under a uniform sky.
RendererOptions plain(uint32_t side, float sky = 0);
/// The radiance of a first frame.
Image shoot(const Scene& scene, const RendererOptions& options, const Camera& camera = front_camera(),
            const RenderSettings& settings = {});

glm::vec3 center(const Image& image);
glm::vec3 mean(const Image& image);
/// The least and the greatest of red, green and blue anywhere. Both are NaN if any is.
std::pair<float, float> extremes(const Image& image);
float largest_difference(const Image& a, const Image& b);

testing::AssertionResult is_near(glm::vec3 value, glm::vec3 expected, float tolerance);

}  // namespace sconce::test

// The few kinds of surface that the interior is modelled from. Texture coordinates are in metres, unless stated.
#pragma once

#include <sconce/scene.hpp>

#include <glm/gtc/constants.hpp>

namespace sconce::interior {

using glm::mat4;
using glm::vec2;
using glm::vec3;

using Outline = std::vector<vec2>;
using Path = std::vector<vec3>;

inline constexpr float pi = glm::pi<float>();

/// `point(t)` for `steps + 1` values of t from 0 to 1.
template <typename Function>
auto sampled(int steps, const Function& point) {
    std::vector<decltype(point(0.0f))> points;
    points.reserve(steps + 1);
    for (int i = 0; i <= steps; ++i) points.push_back(point(float(i) / float(steps)));
    return points;
}

/// The point at `radius` from the y axis, `angle` radians from +z towards +x.
vec3 around(float angle, float radius, float y = 0);

/// A surface through rows of equally many points: smooth where it bends gently, creased elsewhere. Seen from the
/// front, each row runs to the right and the rows go up. A row that ends where it starts is closed.
Primitive loft(const std::vector<Path>& rows);

/// A profile of (radius, height), from the bottom up, turned about the y axis.
Primitive lathe(const Outline& profile, int sides = 16);
Primitive sphere(float radius, int sides = 16);
Primitive tube(const Path& path, float radius, int sides = 6);

/// A profile of (distance to the left of the path, z), run along a path in the xy plane with mitred corners.
Primitive moulding(const Outline& profile, const Outline& path);
/// A closed path, clockwise, so that a moulding grows outwards from it.
Outline rectangle(vec2 min, vec2 max);

/// With edges rounded by `radius`.
Primitive box(vec3 min, vec3 max, float radius = 0);
/// Flat triangles in the xy plane, facing +z.
Primitive sheet(const Outline& corners, std::vector<uint32_t> indices);
/// A rectangle about the origin that faces +z and shows a whole texture once.
Primitive canvas(vec2 size);

}  // namespace sconce::interior

#include "plain.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <array>

namespace sconce::harness {
namespace {

using glm::ivec2, glm::vec2, glm::vec3;

constexpr float tiny = 1e-9f;
constexpr std::array corners{ivec2{0, 0}, ivec2{1, 0}, ivec2{0, 1}, ivec2{1, 1}};

vec3 texel(const Image& image, ivec2 at) {
    at = glm::clamp(at, ivec2{0}, ivec2{image.size.width, image.size.height} - 1);
    return image.at(at.x, at.y);
}

template <class Shade>
Image shade_pixels(Size size, const Shade& shade) {
    Image image{size};
    parallel_for(size.height, [&](size_t y) {
        for (uint32_t x = 0; x < size.width; ++x) image.at(x, y) = {shade(ivec2{x, y}), 1};
    });
    return image;
}

struct Edge {
    vec2 direction{0};  ///< across it
    float length = 0;   ///< 0 for fine detail, 1 for a long edge
};

Edge find_edge(const Image& image, ivec2 cell, vec2 t) {
    const auto luma = [&](ivec2 at) { return glm::dot(texel(image, at), {0.5f, 1, 0.5f}); };
    Edge edge;
    for (const ivec2 corner : corners) {
        const float weight = (corner.x ? t.x : 1 - t.x) * (corner.y ? t.y : 1 - t.y);
        for (const int axis : {0, 1}) {
            const ivec2 at = cell + corner;
            const ivec2 step{1 - axis, axis};
            const float before = luma(at) - luma(at - step);
            const float after = luma(at + step) - luma(at);
            const float monotony = std::abs(before + after) / std::max({std::abs(before), std::abs(after), tiny});
            edge.direction[axis] += weight * (before + after);
            edge.length += weight * std::min(monotony * monotony, 1.0f) / 2;
        }
    }
    const bool is_flat = glm::dot(edge.direction, edge.direction) < 1.0f / 32768;
    return {is_flat ? vec2{1, 0} : glm::normalize(edge.direction), edge.length * edge.length};
}

float tap_weight(vec2 offset, const Edge& edge) {
    const vec2 n = edge.direction;
    const float stretch = 1 / std::max(std::abs(n.x), std::abs(n.y));
    const vec2 turned{glm::dot(offset, n) * glm::mix(1.0f, stretch, edge.length),
                      glm::dot(offset, {-n.y, n.x}) * glm::mix(1.0f, 0.5f, edge.length)};
    const float lobe = glm::mix(0.5f, 0.21f, edge.length);
    const float squared = std::min(glm::dot(turned, turned), 1 / lobe);
    const float base = 0.4f * squared - 1;
    const float window = lobe * squared - 1;
    return (25 * base * base - 9) / 16 * window * window;
}

}  // namespace

Image plain_easu(const Image& input, Size size) {
    const vec2 scale = vec2{input.size.width, input.size.height} / vec2{size.width, size.height};
    return shade_pixels(size, [&](ivec2 pixel) {
        const vec2 position = (vec2{pixel} + 0.5f) * scale - 0.5f;
        const ivec2 cell = glm::floor(position);
        const vec2 t = glm::fract(position);
        const Edge edge = find_edge(input, cell, t);

        glm::vec4 sum{0};
        vec3 low{1}, high{0};
        for (const ivec2 corner : corners) {
            const ivec2 outward = 2 * corner - 1;
            for (const ivec2 tap : {corner, corner + ivec2{outward.x, 0}, corner + ivec2{0, outward.y}}) {
                sum += tap_weight(vec2{tap} - t, edge) * glm::vec4{texel(input, cell + tap), 1};
            }
            low = glm::min(low, texel(input, cell + corner));
            high = glm::max(high, texel(input, cell + corner));
        }
        return glm::clamp(vec3{sum} / sum.w, low, high);
    });
}

Image plain_rcas(const Image& input, float stops) {
    return shade_pixels(input.size, [&](ivec2 pixel) {
        const vec3 center = texel(input, pixel);
        vec3 ring{0}, low{1}, high{0};
        for (const ivec2 step : {ivec2{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
            const vec3 neighbour = texel(input, pixel + step);
            ring += neighbour;
            low = glm::min(low, neighbour);
            high = glm::max(high, neighbour);
        }
        const vec3 to_black = (glm::min(low, center) + tiny) / (4.0f * high + tiny);
        const vec3 to_white = (1.0f - glm::max(high, center) + tiny) / (4.0f * (1.0f - low) + tiny);
        const vec3 room = glm::min(to_black, to_white);
        const float lobe = -std::min({room.r, room.g, room.b, 3.0f / 16}) * std::exp2(-stops);
        return (center + lobe * ring) / (1 + 4 * lobe);
    });
}

}  // namespace sconce::harness

// Each point of a seam is a linear equation for each filter. Kaczmarz's method (1937) meets one equation at a time with
// the least change, and so tends to the nearest pages that meet them all.
#include "bake/lightmap/finish/stitch.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

namespace sconce::baking {
namespace {

constexpr float tolerance = 0.004f;
constexpr int most_sweeps = 24;
/// A gutter is only read, never seen on its own, so it gives way first.
constexpr float gutter_mobility = 4;

using Taps = std::array<float, 4>;

Taps linear_taps(float t) { return {0, 1 - t, t, 0}; }

Taps spline_taps(float t) {
    const float s = 1 - t;
    return {s * s * s / 6, 2.0f / 3 - t * t * (1 - t / 2), 2.0f / 3 - s * s * (1 - s / 2), t * t * t / 6};
}

/// The pixels that the two sides read, with their weights: positive on the first side, and negative on the second.
template <int Width>
class Equation {
public:
    Equation(std::span<Image> pages, const SeamPoint& point, Taps (*taps)(float)) {
        constexpr int skipped = (4 - Width) / 2;
        size_t i = 0;
        for (int side = 0; side < 2; ++side) {
            Image& page = pages[point.layers[side]];
            const glm::vec2 at = point.texels[side] - 0.5f;
            const glm::ivec2 corner = glm::ivec2{glm::floor(at)} - 1;
            const Taps across = taps(at.x - std::floor(at.x));
            const Taps down = taps(at.y - std::floor(at.y));
            for (int y = skipped; y < 4 - skipped; ++y) {
                for (int x = skipped; x < 4 - skipped; ++x, ++i) {
                    const glm::ivec2 tap = glm::clamp(corner + glm::ivec2{x, y}, 0, int(page.size.width) - 1);
                    pixels_[i] = &page.at(tap.x, tap.y);
                    weights_[i] = across[x] * down[y] * (side == 0 ? 1.0f : -1.0f);
                }
            }
        }
    }

    /// Returns whether anything had to change. Changes are relative, so that the dark side of a seam stays dark.
    bool meet() {
        glm::vec3 gap{0};
        glm::vec3 sum{1e-30f};
        for (size_t i = 0; i < count; ++i) {
            gap += weights_[i] * glm::vec3{*pixels_[i]};
            sum += std::abs(weights_[i]) * glm::vec3{*pixels_[i]};
        }
        const glm::vec3 scale = 2.0f / sum;
        gap *= scale;
        if (glm::all(glm::lessThan(glm::abs(gap), glm::vec3{tolerance}))) return false;

        std::array<glm::vec3, count> pulls;
        glm::vec3 stiffness{1e-30f};
        for (size_t i = 0; i < count; ++i) {
            const glm::vec3 share = weights_[i] * glm::vec3{*pixels_[i]} * scale;
            pulls[i] = share * (pixels_[i]->a == 1 ? 1 : gutter_mobility);
            stiffness += pulls[i] * share;
        }
        const glm::vec3 step = gap / stiffness;
        for (size_t i = 0; i < count; ++i) *pixels_[i] *= glm::vec4{glm::clamp(1.0f - pulls[i] * step, 0.5f, 1.5f), 1};
        return true;
    }

private:
    static constexpr size_t count = size_t{2} * Width * Width;

    std::array<glm::vec4*, count> pixels_;
    std::array<float, count> weights_;
};

}  // namespace

Task stitch(std::span<Image> pages, std::span<const SeamPoint> points) {
    // Points that are close in the list share pixels, so a run is left alone once it and those beside it are met.
    constexpr size_t run_length = 8;
    unwrapping::Pacer pacer;
    std::vector<bool> is_active(points.size() / run_length + 3, true);
    for (int sweep = 0; sweep < most_sweeps; ++sweep) {
        std::vector<bool> is_disturbed(is_active.size());
        for (size_t i = 0; i < points.size(); ++i) {
            const size_t run = i / run_length + 1;
            if (!is_active[run] && sweep % 8 != 4) continue;
            const bool spline_moved = Equation<4>{pages, points[i], spline_taps}.meet();
            if (Equation<2>{pages, points[i], linear_taps}.meet() || spline_moved) {
                is_disturbed[run - 1] = is_disturbed[run] = is_disturbed[run + 1] = true;
            }
            co_await pacer.step();
        }
        is_active = std::move(is_disturbed);
    }
}

}  // namespace sconce::baking

#include "bake/lightmap/finish/seams.hpp"

#include <glm/geometric.hpp>

#include "bake/lightmap/finish/box_index.hpp"

namespace sconce::baking {
namespace {

constexpr float points_per_texel = 2;
constexpr float least_smoothness = 0.99f;  ///< the cosine of 8 degrees
constexpr size_t edges_at_once = 512;

float length_in_texels(const BorderEdge& edge) { return glm::distance(edge.texels[0], edge.texels[1]); }

/// How far another edge may be and still meet it: a twentieth of a texel.
float tolerance_of(const BorderEdge& edge) {
    return 0.05f * glm::distance(edge.positions[0], edge.positions[1]) / std::max(length_in_texels(edge), 1.0f);
}

BoxIndex::Box box_of(const BorderEdge& edge) {
    const auto& [from, to] = edge.positions;
    return {glm::min(from, to) - tolerance_of(edge), glm::max(from, to) + tolerance_of(edge)};
}

template <class T>
T along(const std::array<T, 2>& ends, float share) {
    return ends[0] + share * (ends[1] - ends[0]);
}

/// The share of the way along `edge` at which it passes `point`.
float project(const BorderEdge& edge, glm::vec3 point) {
    const glm::vec3 span = edge.positions[1] - edge.positions[0];
    return std::clamp(glm::dot(point - edge.positions[0], span) / std::max(glm::dot(span, span), 1e-30f), 0.0f, 1.0f);
}

class SeamFinder {
public:
    SeamFinder(const TexelGraph& graph, std::span<const Resolved> texels, std::vector<SeamPoint>& points)
        : graph_(graph), texels_(texels), points_(points) {}

    /// Adds the points of the stretch that two edges share, if they do.
    void join(const BorderEdge& a, const BorderEdge& b) {
        if (glm::dot(a.inward, b.inward) >= 0) return;
        const std::array on_a{project(a, b.positions[0]), project(a, b.positions[1])};
        const std::array on_b{project(b, along(a.positions, on_a[0])), project(b, along(a.positions, on_a[1]))};
        const float share_of_a = std::abs(on_a[1] - on_a[0]);
        const float share_of_b = std::abs(on_b[1] - on_b[0]);
        const float length = std::max(share_of_a * length_in_texels(a), share_of_b * length_in_texels(b));
        if (length < 0.1f && std::min(share_of_a, share_of_b) < 0.5f) return;  // they only touch
        for (int end = 0; end < 2; ++end) {
            const float gap = glm::distance(along(a.positions, on_a[end]), along(b.positions, on_b[end]));
            if (gap > std::max(tolerance_of(a), tolerance_of(b))) return;
        }
        const int count = int(std::ceil(std::min(length, 32768.0f) * points_per_texel));
        for (int i = 0; i < count; ++i) {
            const float share = (float(i) + 0.5f) / float(count);
            add_point(a, along(on_a, share), b, along(on_b, share));
        }
    }

private:
    void add_point(const BorderEdge& a, float on_a, const BorderEdge& b, float on_b) {
        const float cosine = glm::dot(glm::normalize(along(a.normals, on_a)), glm::normalize(along(b.normals, on_b)));
        const std::array texels{along(a.texels, on_a), along(b.texels, on_b)};
        const auto layer_of = [&](const BorderEdge& edge, bool back) {
            return uint16_t(back ? *graph_.atlas().layers.back_of_page[edge.page] : edge.page);
        };
        if (!(std::abs(cosine) >= least_smoothness)) return;
        // Double-sided surfaces may meet front to back.
        for (const bool back_of_a : {false, true}) {
            const bool back_of_b = back_of_a != (cosine < 0);
            if ((back_of_a && !a.double_sided) || (back_of_b && !b.double_sided)) continue;
            const SeamPoint point{texels, {layer_of(a, back_of_a), layer_of(b, back_of_b)}};
            if (is_open(point, 0) && is_open(point, 1)) points_.push_back(point);
        }
    }

    /// Whether there is light at one side of a point, and no wall.
    [[nodiscard]] bool is_open(const SeamPoint& point, int side) const {
        const glm::ivec2 corner = glm::floor(glm::clamp(point.texels[side] - 0.5f, -2.0f, 32768.0f));
        bool is_lit = false;
        for (int i = 0; i < 4; ++i) {
            const uint32_t texel = graph_.texel_at(point.layers[side], corner + glm::ivec2{i % 2, i / 2});
            if (texel == TexelGraph::no_texel) continue;
            if ((texels_[texel].flags & Resolved::walls) != 0) return false;
            is_lit = is_lit || (texels_[texel].flags & Resolved::buried) == 0;
        }
        return is_lit;
    }

    const TexelGraph& graph_;
    std::span<const Resolved> texels_;
    std::vector<SeamPoint>& points_;
};

}  // namespace

Task find_seams(const TexelGraph& graph, std::span<const Resolved> texels, const ParallelFor& threads,
                std::vector<SeamPoint>& points) {
    const std::vector<BorderEdge>& edges = graph.atlas().borders;
    std::vector<BoxIndex::Box> boxes(edges.size());
    std::ranges::transform(edges, boxes.begin(), box_of);
    const BoxIndex index{boxes};
    std::vector<std::vector<SeamPoint>> runs((edges.size() + edges_at_once - 1) / edges_at_once);
    co_await for_each(threads, runs.size(), 1, [&](size_t run) {
        SeamFinder finder{graph, texels, runs[run]};
        for (size_t i = run * edges_at_once; i < std::min(edges.size(), (run + 1) * edges_at_once); ++i) {
            index.find(boxes[i], [&](uint32_t other) {
                if (other > i) finder.join(edges[i], edges[other]);
            });
        }
    });
    for (const std::vector<SeamPoint>& run : runs) points.insert(points.end(), run.begin(), run.end());
}

}  // namespace sconce::baking

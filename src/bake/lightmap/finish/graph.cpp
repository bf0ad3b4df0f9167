#include "bake/lightmap/finish/graph.hpp"

#include <glm/geometric.hpp>

#include "bake/lightmap/finish/box_index.hpp"

namespace sconce::baking {
namespace {

/// In texels.
constexpr float longest_link = 2.5f;

glm::vec3 to_floats(glm::i8vec3 direction) { return glm::vec3{direction} / 127.0f; }

float agreement(const TexelFrame& a, const TexelFrame& b) { return glm::dot(to_floats(a.normal), to_floats(b.normal)); }

glm::vec3 direction_of(const TexelFrame& frame, uint32_t slot) {
    const glm::vec2 step = step_of(frame, slot);
    return step.x * to_floats(frame.along_x) + step.y * to_floats(frame.along_y);
}

Link make_link(uint32_t target, uint32_t slot) { return target | slot << link_index_bits; }

uint32_t slot_along(const TexelFrame& frame, glm::vec3 direction) {
    const float first = glm::dot(direction_of(frame, 0), direction);
    const float second = glm::dot(direction_of(frame, 1), direction);
    if (std::abs(first) >= std::abs(second)) return first > 0 ? 0 : 2;
    return second > 0 ? 1 : 3;
}

/// The best texel so far for each of a texel's empty slots.
class Matches {
public:
    Matches(const AtlasTexels& atlas, uint32_t texel)
        : atlas_(atlas),
          position_(atlas.texels[texel].position),
          frame_(atlas.frames[texel]),
          step_(std::min(frame_.step, 4 * atlas.texels[texel].width)) {
        for (uint32_t slot = 0; slot < 4; ++slot) directions_[slot] = direction_of(frame_, slot);
    }

    [[nodiscard]] BoxIndex::Box reach() const {
        // Mostly along the surface.
        const glm::vec3 normal = to_floats(frame_.normal);
        const glm::vec3 extent = step_ * (2.2f - 1.2f * normal * normal);
        return {position_ - extent, position_ + extent};
    }

    void offer(uint32_t other) {
        const float facing = agreement(frame_, atlas_.frames[other]);
        if (facing < 0.7f) return;
        const glm::vec3 offset = (atlas_.texels[other].position - position_) / step_;
        const float squared = glm::dot(offset, offset);
        for (uint32_t slot = 0; slot < 4; ++slot) {
            const float ahead = glm::dot(offset, directions_[slot]);
            if (ahead < 0.2f || squared > 3 * ahead * ahead) continue;
            const float cost = squared - 2 * ahead + 1 + 8 * (1 - facing);
            if (cost >= costs_[slot]) continue;
            costs_[slot] = cost;
            links_[slot] = make_link(other, slot_along(atlas_.frames[other], directions_[slot]));
        }
    }

    void complete(Links& links) const {
        for (uint32_t slot = 0; slot < 4; ++slot) {
            if (links[slot] == no_link) links[slot] = links_[slot];
        }
    }

private:
    const AtlasTexels& atlas_;
    glm::vec3 position_;
    TexelFrame frame_;
    float step_;
    std::array<glm::vec3, 4> directions_;
    std::array<float, 4> costs_{5, 5, 5, 5};
    Links links_{no_link, no_link, no_link, no_link};
};

}  // namespace

Task TexelGraph::build(const ParallelFor& threads) {
    const size_t size = atlas_.layers.size;
    const size_t count = atlas_.texels.size();
    texel_at_.assign(atlas_.layers.count * size * size, no_texel);
    links_.resize(count);
    co_await for_each(threads, count, 16384, [&](size_t i) {
        const Texel& texel = atlas_.texels[i];
        texel_at_[(texel.layer * size + texel.y) * size + texel.x] = i;
    });
    co_await for_each(threads, count, 4096, [&](size_t i) { links_[i] = links_on_page(i); });
    co_await link_across_borders(threads);
}

Links TexelGraph::links_on_page(uint32_t texel) const {
    const Texel& here = atlas_.texels[texel];
    const TexelFrame& frame = atlas_.frames[texel];
    Links links{no_link, no_link, no_link, no_link};
    for (uint32_t slot = 0; slot < 4; ++slot) {
        const uint32_t other = texel_at(here.layer, glm::ivec2{here.x, here.y} + step_of(frame, slot));
        if (other == no_texel) continue;
        // Charts that came with the file may touch.
        const TexelFrame& beyond = atlas_.frames[other];
        const glm::vec3 offset = (atlas_.texels[other].position - here.position) / std::max(frame.step, beyond.step);
        if (glm::dot(offset, offset) > longest_link * longest_link) continue;
        if (beyond.is_mirrored == frame.is_mirrored && agreement(frame, beyond) > 0.3f)
            links[slot] = make_link(other, slot);
    }
    return links;
}

Task TexelGraph::link_across_borders(const ParallelFor& threads) {
    std::vector<uint32_t> open;
    std::vector<BoxIndex::Box> points;
    for (uint32_t i = 0; i < links_.size(); ++i) {
        if (std::ranges::count(links_[i], no_link) == 0) continue;
        open.push_back(i);
        points.push_back({atlas_.texels[i].position, atlas_.texels[i].position});
    }
    co_await Pause{};
    const BoxIndex index{points};
    co_await for_each(threads, open.size(), 256, [&](size_t i) {
        Matches matches{atlas_, open[i]};
        index.find(matches.reach(), [&](uint32_t found) { matches.offer(open[found]); });
        matches.complete(links_[open[i]]);
    });
}

}  // namespace sconce::baking

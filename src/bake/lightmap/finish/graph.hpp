// Each texel's four neighbours on the surface, in its own chart or across a border.
#pragma once

#include "bake/lightmap/finish/batches.hpp"
#include "bake/lightmap/texels.hpp"

namespace sconce::baking {

/// As in sheet.wgsl: a texel's index, and above it the slot in which that texel's links go on in the same direction.
using Link = uint32_t;
inline constexpr Link no_link = ~0u;
inline constexpr uint32_t link_index_bits = 30;
inline uint32_t target_of(Link link) { return link & ((1u << link_index_bits) - 1); }

/// Its slots turn anticlockwise about the normal, from the page's x.
using Links = std::array<Link, 4>;

/// The move on the page that a slot stands for.
inline glm::ivec2 step_of(const TexelFrame& frame, uint32_t slot) {
    const int sign = slot < 2 ? 1 : -1;
    return slot % 2 == 0 ? glm::ivec2{sign, 0} : glm::ivec2{0, frame.is_mirrored ? -sign : sign};
}

class TexelGraph {
public:
    static constexpr uint32_t no_texel = ~0u;

    explicit TexelGraph(const AtlasTexels& atlas) : atlas_(atlas) {}
    Task build(const ParallelFor& threads);

    [[nodiscard]] const AtlasTexels& atlas() const { return atlas_; }
    /// By texel. They know nothing of walls.
    [[nodiscard]] std::span<const Links> links() const { return links_; }
    /// An index, or `no_texel` in a gutter or off the page.
    [[nodiscard]] uint32_t texel_at(uint32_t layer, glm::ivec2 at) const {
        const size_t size = atlas_.layers.size;
        return uint32_t(at.x) < size && uint32_t(at.y) < size ? texel_at_[(layer * size + at.y) * size + at.x]
                                                              : no_texel;
    }

private:
    [[nodiscard]] Links links_on_page(uint32_t texel) const;
    Task link_across_borders(const ParallelFor& threads);

    const AtlasTexels& atlas_;
    std::vector<uint32_t> texel_at_;
    std::vector<Links> links_;
};

/// What the GPU has found out about a texel, and its light. Resolved in resolved.wgsl.
struct Resolved {
    enum Flags : uint8_t { walls = 15, buried = 16, roomy = 32, among_backs = 64 };

    glm::vec3 irradiance;
    glm::u8vec3 direction;
    uint8_t flags;

    [[nodiscard]] bool has_wall(uint32_t slot) const { return (flags >> slot & 1) != 0; }
};
static_assert(sizeof(Resolved) == 16);

}  // namespace sconce::baking

// Any number of images in one texture array, as WebGPU has no bindless textures.
#pragma once

#include <sconce/scene.hpp>

#include <map>
#include <set>

#include "gpu/handle.hpp"

namespace sconce::trace {

/// TextureRegion in texture_atlas.wgsl, which describes the fields.
struct TextureRegion {
    uint32_t corner = 0;
    uint32_t size = 0;
    uint32_t layer = 0;
    uint32_t modes = 0;
};

class TextureAtlas {
public:
    /// Halves the largest images until no side is above `longest_side`, and all fit `budget_bytes`.
    TextureAtlas(const Context& context, const Scene& scene, const std::set<Index>& images, Encoding encoding,
                 uint32_t longest_side, size_t budget_bytes);

    [[nodiscard]] TextureRegion region(const TextureSlot& slot) const;
    /// In uv.
    [[nodiscard]] glm::vec2 texel_size() const { return 1.0f / glm::vec2{size_.width, size_.height}; }
    /// Hands over the view of the array.
    [[nodiscard]] gpu::TextureView release() && { return std::move(view_); }

private:
    std::map<Index, TextureRegion> regions_;
    Size size_;
    gpu::TextureView view_;
};

}  // namespace sconce::trace

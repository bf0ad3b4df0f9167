// What `RenderSettings::view` can show.
#pragma once

#include <sconce/render.hpp>

#include <string_view>

#include "render/frame_record.hpp"

namespace sconce::render {

/// As in buffer_view.wgsl.
enum class BufferView : uint32_t { none, normal, roughness, metalness, depth, motion, reactive };

struct NamedView {
    std::string_view name;
    TermWeights weights{{1, 1}, {1, 1}, 1, 0};
    BufferView buffer = BufferView::none;
    UpscalerView upscaler = UpscalerView::picture;
    std::string_view source;  ///< the only one whose indirect light it shows; empty: all

    /// Whether the forward pass writes values from 0 to 1 in place of light.
    [[nodiscard]] bool shades_values() const { return weights.base_color > 0 || weights.shares != glm::vec2{0}; }
    /// Whether it is light, to be exposed and tone-mapped, and not values from 0 to 1.
    [[nodiscard]] bool is_radiance() const {
        return !shades_values() && buffer == BufferView::none && upscaler == UpscalerView::picture;
    }
};

/// In the order of their bits in Frame::shown_sources.
inline constexpr std::array<std::string_view, 4> built_in_sources{"environment", "lightmap", "probe-grid",
                                                                  "reflection-probes"};

/// One of `render_views()`, or that of a source in `added`. Throws an Error that lists the names for any other.
NamedView view_named(std::string_view name, std::span<const IndirectSource> added);

/// False for a name that is no feature's.
bool is_switched_off(const RenderFeatures& chosen, std::string_view name);

}  // namespace sconce::render

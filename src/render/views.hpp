// What `RenderSettings::view` can show.
#pragma once

#include <sconce/temporal_upscaler.hpp>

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

    /// Whether it is light, to be exposed and tone-mapped, and not values from 0 to 1.
    [[nodiscard]] bool is_radiance() const {
        return weights.base_color == 0 && buffer == BufferView::none && upscaler == UpscalerView::picture;
    }
};

/// Throws an Error that lists the names for any other.
const NamedView& view_named(std::string_view name);

}  // namespace sconce::render

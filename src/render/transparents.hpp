// Blended and transmissive surfaces. They are drawn into a layer of their own, which holds the light that they add
// and the light that they let through, and may be smaller than the frame.
#pragma once

#include <sconce/render.hpp>

#include "gpu/kernel.hpp"
#include "render/draws.hpp"
#include "render/target.hpp"

namespace sconce::render {

class Transparents {
public:
    /// `options.max_input` is not empty.
    Transparents(Context& context, const RendererOptions& options);

    [[nodiscard]] Size layer_size(Size input) const;
    /// Where to draw the solid picture that `encode` covers.
    [[nodiscard]] const Target& backdrop() const { return backdrop_; }

    /// For forward.wgsl to draw into the layer.
    static gpu::RasterState raster_state();
    void draw(WGPUCommandEncoder encoder, Size input, const std::function<void(const gpu::RasterPass&)>& record);
    /// Writes `targets.color` and `targets.reactive`.
    void composite(WGPUCommandEncoder encoder, const RenderTargets& targets);

private:
    Context* context_;
    std::optional<uint32_t> min_height_;  ///< none: the layer is always of full size
    Target backdrop_, radiance_, transmittance_;
    gpu::Kernel composite_;
};

}  // namespace sconce::render

// The textures behind image-based lighting. Each function records its work into `encoder`.
#pragma once

#include "gpu/handle.hpp"

namespace sconce::lighting {

/// For `read_brdf_table` in shading/brdf.wgsl.
gpu::TextureView integrate_brdf(Context& context, WGPUCommandEncoder encoder);

/// Linear, and wrapping around an equirectangular panorama but not over its poles.
gpu::Sampler create_panorama_sampler(const Context& context);

/// A panorama wider than this has more detail than `prefilter_environment` reads.
inline constexpr uint32_t max_prefiltered_width = 2048;

/// The cube that environment.wgsl reads, from a filterable panorama and in its units.
gpu::TextureView prefilter_environment(Context& context, WGPUCommandEncoder encoder, WGPUTexture panorama);

}  // namespace sconce::lighting

// A run of texels on the GPU, short enough for one binding.
#pragma once

#include "gpu/handle.hpp"

namespace sconce::baking {

/// Of Sums in sums.wgsl.
inline constexpr size_t sums_bytes = 80;

struct TexelChunk {
    uint32_t count = 0;
    gpu::Buffer texels;  ///< array<Texel>; those that were inside a wall have been moved out
    gpu::Buffer sums;    ///< array<Sums>, in the traced scene's unit of light
};

}  // namespace sconce::baking

#pragma once

#include <sconce/gpu.hpp>
#include <sconce/image.hpp>

namespace sconce::cli {

/// Waits for the GPU, and reads any float texture.
Image download(Context& context, const TextureRef& texture);

}  // namespace sconce::cli

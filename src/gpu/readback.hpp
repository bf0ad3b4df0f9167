// Waiting for the GPU and reading from it. Native only: a browser cannot block.
#pragma once

#include <cstring>
#include <vector>

#include "gpu/handle.hpp"

namespace sconce::gpu {

/// Returns when all submitted work is done.
void wait(const Context& context);

/// The buffer needs the usage CopySrc.
std::vector<std::byte> read_bytes(const Context& context, WGPUBuffer buffer);
/// The viewport as tightly packed rows, in the texture's own format.
std::vector<std::byte> read_bytes(const Context& context, const TextureRef& texture);

template <class T, class Source>
std::vector<T> read(const Context& context, const Source& source) {
    const std::vector<std::byte> bytes = read_bytes(context, source);
    std::vector<T> values(bytes.size() / sizeof(T));
    std::memcpy(static_cast<void*>(values.data()), bytes.data(), values.size() * sizeof(T));
    return values;
}

/// The viewport of any float, normalized or depth texture, as four floats a pixel.
std::vector<float> read_rgba(Context& context, const TextureRef& texture);

}  // namespace sconce::gpu

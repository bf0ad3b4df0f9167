// Checks on a host's textures, so that misuse is reported by name before anything is recorded.
#pragma once

#include <initializer_list>
#include <string_view>

#include <sconce/gpu.hpp>

namespace sconce::gpu {

/// A float or depth texture that a shader can read, with its viewport inside it, and of `size` unless that is empty.
void check_input(const char* name, const TextureRef& texture, Size size = {});

/// A storage texture in one of `formats`, likewise. Returns the format's name, to choose a shader variant with.
std::string_view check_output(const char* name, const TextureRef& texture,
                              std::initializer_list<WGPUTextureFormat> formats, Size size = {});

/// One pass cannot read and write the same mip and layer.
void check_distinct(const char* input_name, const TextureRef& input, const TextureRef& output);

/// Also refuses NaN.
void check_range(const char* name, float value, float lowest, float highest);

}  // namespace sconce::gpu

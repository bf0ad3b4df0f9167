// Embedded WGSL and its variants.
//
// A shader may hold these directives, each at the start of a line:
//   #include "shading/color.wgsl"   joined at build time, once, from src/; never inside an #if
//   #variant NAME a b c             NAME stands for one of these words, by default the first
//   #variant NAME                   NAME stands for false or true
//   #if NAME, #if !NAME, #if NAME == a, #if NAME != a, #else, #endif
// Only declared variants can be compiled, so checking them all checks everything that can run.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/embedded.hpp"

namespace sconce::gpu {

/// The value chosen for one `#variant`.
struct Choice {
    Choice(std::string_view name, std::string_view value) : name(name), value(value) {}
    Choice(std::string_view name, const char* value) : name(name), value(value) {}
    Choice(std::string_view name, bool value) : name(name), value(value ? "true" : "false") {}

    std::string_view name;
    std::string_view value;
};

struct VariantAxis {
    std::string_view name;
    std::vector<std::string_view> values;
};

std::vector<VariantAxis> variant_axes(const Shader& shader);

/// Plain WGSL. A choice for an axis that the shader lacks is ignored; a value that it does not list throws.
std::string preprocess(const Shader& shader, std::span<const Choice> choices);

}  // namespace sconce::gpu

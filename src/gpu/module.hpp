// A compiled shader variant, with the bindings that it declares.
#pragma once

#include <string>
#include <vector>

#include "gpu/handle.hpp"
#include "gpu/shader.hpp"

namespace sconce::gpu {

/// The uniform of this name lives in the context's ring, and is bound with a dynamic offset.
constexpr std::string_view params_name = "params";

struct DeclaredBinding {
    std::string name;
    WGPUBindGroupLayoutEntry entry;
};

struct GroupLayout {
    std::vector<DeclaredBinding> bindings;
    BindGroupLayout handle;
};

struct Module {
    const char* name;
    ShaderModule handle;
    std::vector<GroupLayout> groups;
    PipelineLayout layout;
};

/// Layouts are read from the lines that begin `@group(G) @binding(B) var`, and are visible to each of the shader's
/// stages that may use them. `F16` is chosen here, by the device's features.
Module compile(const Context& context, const Shader& shader, std::span<const Choice> choices = {});

}  // namespace sconce::gpu

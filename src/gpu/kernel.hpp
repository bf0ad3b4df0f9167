// A compute shader, ready to record.
#pragma once

#include <initializer_list>

#include "gpu/bindings.hpp"
#include "gpu/resources.hpp"

namespace sconce::gpu {

struct Groups {
    uint32_t x = 1;
    uint32_t y = 1;
    uint32_t z = 1;
};

/// The workgroups that cover `size` when each handles one `tile`.
inline Groups groups_covering(Size size, Size tile) {
    return {(size.width + tile.width - 1) / tile.width, (size.height + tile.height - 1) / tile.height};
}

/// A TextureRef's viewport as a shader takes it: a vec4i of x, y, width and height. All 0 for an absent texture.
struct alignas(16) Rect {
    Rect() = default;
    Rect(const TextureRef& ref) {
        if (!ref) return;
        x = ref.viewport.x;
        y = ref.viewport.y;
        size = ref.size();
    }
    uint32_t x = 0;
    uint32_t y = 0;
    Size size;
};

struct Dispatch {
    std::initializer_list<Choice> variant;
    Bytes params;  ///< for the shader's uniform `params`
    std::initializer_list<Binding> bindings;
    std::span<const Binding> more_bindings;  ///< those that a shared include declares
    Groups groups;
};

/// While it lives, every dispatch through the context goes into this one pass, which saves the GPU a few microseconds
/// between them. Nothing else may be recorded meanwhile. A pass made inside another is that other.
class ComputePass {
public:
    ComputePass(Context& context, WGPUCommandEncoder encoder, const char* label);
    ~ComputePass();
    ComputePass(const ComputePass&) = delete;
    ComputePass& operator=(const ComputePass&) = delete;

    /// Begins the pass on first use, so a call that is refused before that records nothing.
    WGPUComputePassEncoder get();

private:
    Context& context_;
    WGPUCommandEncoder encoder_;
    const char* label_;
    ComputePassEncoder pass_;
};

/// Variants are compiled on first use and shared through the context. All bindings are in group 0.
class Kernel {
public:
    /// `label` names the pass for timers and debuggers.
    Kernel(Context& context, const char* label, const Shader& shader, const char* entry_point = "main")
        : context_(&context), label_(label), shader_(&shader), entry_point_(entry_point) {}

    /// Records into the open ComputePass, or else into one of its own.
    void dispatch(WGPUCommandEncoder encoder, const Dispatch& call);

private:
    const struct ComputeProgram& program(std::span<const Choice> variant);

    Context* context_;
    const char* label_;
    const Shader* shader_;
    const char* entry_point_;
    std::string key_;
    std::vector<Binding> bindings_;
    BindGroupCache bind_groups_;
};

}  // namespace sconce::gpu

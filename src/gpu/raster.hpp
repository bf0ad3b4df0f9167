// Vertex and fragment shaders, and the passes that they draw in.
#pragma once

#include <initializer_list>
#include <vector>

#include "gpu/bindings.hpp"

namespace sconce::gpu {

/// What stays the same whenever a pair of entry points is drawn with. The arrays must outlive the kernel.
struct RasterState {
    const char* vertex = "place";
    const char* fragment = nullptr;  ///< none: only depth is written
    std::span<const WGPUVertexBufferLayout> streams;
    std::span<const WGPUColorTargetState> targets;
    /// Against a depth32float attachment; Undefined: the pass has none.
    WGPUCompareFunction depth_test = WGPUCompareFunction_Undefined;
    bool writes_depth = false;
};

/// What may differ from draw to draw.
struct Assembly {
    WGPUPrimitiveTopology topology = WGPUPrimitiveTopology_TriangleList;
    WGPUCullMode cull = WGPUCullMode_None;  ///< counter-clockwise triangles are the front
    bool operator==(const Assembly&) const = default;
};

/// Pipelines are compiled on first use and shared through the context.
class RasterKernel {
public:
    /// The shader's text may be made at run time, and need not outlive the call.
    RasterKernel(Context& context, const Shader& shader, const RasterState& state);

    WGPURenderPipeline pipeline(Assembly assembly = {});
    /// The result also fits any other raster shader that declares the same group.
    [[nodiscard]] BindGroup bind(uint32_t group, std::span<const Binding> bindings) const;
    [[nodiscard]] BindGroup bind(uint32_t group, std::initializer_list<Binding> bindings) const {
        return bind(group, std::span{bindings});
    }
    [[nodiscard]] size_t group_count() const { return module_->groups.size(); }

private:
    [[nodiscard]] RenderPipeline create_pipeline(Assembly assembly, const char* label) const;

    Context* context_;
    const Module* module_;
    RasterState state_;
    std::vector<std::pair<Assembly, WGPURenderPipeline>> pipelines_;
};

enum class DepthUse { clear, update, read };

struct RasterTargets {
    struct Color {
        WGPUTextureView view;
        WGPUColor clear{};
    };
    std::initializer_list<Color> colors;  ///< at most four
    WGPUTextureView depth = nullptr;      ///< cleared to 0, the far end of reversed depth
    DepthUse depth_use = DepthUse::clear;
};

/// A render pass, which ends with this object. `label` names it for timers and debuggers.
class RasterPass {
public:
    RasterPass(const Context& context, WGPUCommandEncoder encoder, const char* label, const RasterTargets& targets);
    ~RasterPass() { wgpuRenderPassEncoderEnd(pass_); }
    RasterPass(const RasterPass&) = delete;
    RasterPass& operator=(const RasterPass&) = delete;

    operator WGPURenderPassEncoder() const { return pass_; }
    void set_viewport(const Viewport& viewport) const;
    void set_group(uint32_t index, WGPUBindGroup group) const {
        wgpuRenderPassEncoderSetBindGroup(pass_, index, group, 0, nullptr);
    }
    /// Draws three vertices with no streams.
    void draw_triangle(RasterKernel& kernel) const;

private:
    RenderPassEncoder pass_;
};

}  // namespace sconce::gpu

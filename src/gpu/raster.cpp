#include "gpu/raster.hpp"

#include "gpu/shared.hpp"
#include "gpu/timer.hpp"

namespace sconce::gpu {
namespace {

const Module& shared_module(Context& context, const Shader& shader) {
    auto& modules = context.shared().raster_modules;
    const auto found = modules.find(shader.text);
    return found != modules.end() ? found->second : modules[shader.text] = compile(context, shader);
}

}  // namespace

RasterKernel::RasterKernel(Context& context, const Shader& shader, const RasterState& state)
    : context_(&context), module_(&shared_module(context, shader)), state_(state) {}

WGPURenderPipeline RasterKernel::pipeline(Assembly assembly) {
    for (const auto& [known, pipeline] : pipelines_) {
        if (known == assembly) return pipeline;
    }
    const std::string key = std::string{module_->name} + " " + state_.vertex + " " +
                            (state_.fragment ? state_.fragment : "") + " " + std::to_string(assembly.topology) + " " +
                            std::to_string(assembly.cull);
    RenderPipeline& shared = context_->shared().raster_pipelines[{module_, key}];
    if (!shared) shared = create_pipeline(assembly, key.c_str());
    return pipelines_.emplace_back(assembly, shared).second;
}

RenderPipeline RasterKernel::create_pipeline(Assembly assembly, const char* label) const {
    const WGPUStencilFaceState no_stencil{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                          WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    const WGPUDepthStencilState depth{
        .format = WGPUTextureFormat_Depth32Float,
        .depthWriteEnabled = state_.writes_depth ? WGPUOptionalBool_True : WGPUOptionalBool_False,
        .depthCompare = state_.depth_test,
        .stencilFront = no_stencil,
        .stencilBack = no_stencil,
    };
    const WGPUFragmentState fragment{.module = module_->handle,
                                     .entryPoint = text(state_.fragment),
                                     .targetCount = state_.targets.size(),
                                     .targets = state_.targets.data()};
    const WGPURenderPipelineDescriptor descriptor{
        .label = text(label),
        .layout = module_->layout,
        .vertex = {.module = module_->handle,
                   .entryPoint = text(state_.vertex),
                   .bufferCount = state_.streams.size(),
                   .buffers = state_.streams.data()},
        .primitive = {.topology = assembly.topology, .frontFace = WGPUFrontFace_CCW, .cullMode = assembly.cull},
        .depthStencil = state_.depth_test == WGPUCompareFunction_Undefined ? nullptr : &depth,
        .multisample = {.count = 1, .mask = ~0u},
        .fragment = state_.fragment ? &fragment : nullptr,
    };
    RenderPipeline pipeline{wgpuDeviceCreateRenderPipeline(context_->device(), &descriptor)};
    context_->shared().throw_if_failed();
    return pipeline;
}

BindGroup RasterKernel::bind(uint32_t group, std::span<const Binding> bindings) const {
    BindGroupCache maker;
    WGPUBindGroup made = maker.get(*context_, module_->groups.at(group), bindings);
    wgpuBindGroupAddRef(made);
    return BindGroup{made};
}

RasterPass::RasterPass(const Context& context, WGPUCommandEncoder encoder, const char* label,
                       const RasterTargets& targets) {
    std::array<WGPURenderPassColorAttachment, 4> colors{};
    size_t count = 0;
    for (const RasterTargets::Color& color : targets.colors) {
        colors.at(count++) = {.view = color.view,
                              .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                              .loadOp = WGPULoadOp_Clear,
                              .storeOp = WGPUStoreOp_Store,
                              .clearValue = color.clear};
    }
    WGPURenderPassDepthStencilAttachment depth{.view = targets.depth,
                                               .depthReadOnly = targets.depth_use == DepthUse::read};
    if (!depth.depthReadOnly) {
        depth.depthLoadOp = targets.depth_use == DepthUse::clear ? WGPULoadOp_Clear : WGPULoadOp_Load;
        depth.depthStoreOp = WGPUStoreOp_Store;
    }
    const auto timestamps = timestamp_writes<WGPURenderPassTimestampWrites>(context, label);
    const WGPURenderPassDescriptor descriptor{.label = text(label),
                                              .colorAttachmentCount = count,
                                              .colorAttachments = colors.data(),
                                              .depthStencilAttachment = targets.depth ? &depth : nullptr,
                                              .timestampWrites = timestamps.querySet ? &timestamps : nullptr};
    pass_ = RenderPassEncoder{wgpuCommandEncoderBeginRenderPass(encoder, &descriptor)};
}

void RasterPass::set_viewport(const Viewport& viewport) const {
    const auto [width, height] = viewport.size;
    wgpuRenderPassEncoderSetViewport(pass_, viewport.x, viewport.y, width, height, 0, 1);
    wgpuRenderPassEncoderSetScissorRect(pass_, viewport.x, viewport.y, width, height);
}

void RasterPass::draw_triangle(RasterKernel& kernel) const {
    wgpuRenderPassEncoderSetPipeline(pass_, kernel.pipeline());
    wgpuRenderPassEncoderDraw(pass_, 3, 1, 0, 0);
}

}  // namespace sconce::gpu

#include "gpu/kernel.hpp"

#include "gpu/shared.hpp"
#include "gpu/timer.hpp"

namespace sconce::gpu {

ComputePass::ComputePass(Context& context, WGPUCommandEncoder encoder, const char* label)
    : context_(context), encoder_(encoder), label_(label) {
    if (!encoder) throw Error{"encoder is missing"};
    if (!context.shared().open_pass) context.shared().open_pass = this;
}

ComputePass::~ComputePass() {
    if (pass_) wgpuComputePassEncoderEnd(pass_);
    if (context_.shared().open_pass == this) context_.shared().open_pass = nullptr;
}

WGPUComputePassEncoder ComputePass::get() {
    ComputePass& open = *context_.shared().open_pass;
    if (!open.pass_) {
        const auto timestamps = timestamp_writes<WGPUComputePassTimestampWrites>(context_, open.label_);
        const WGPUComputePassDescriptor descriptor{.label = text(open.label_),
                                                   .timestampWrites = timestamps.querySet ? &timestamps : nullptr};
        open.pass_ = ComputePassEncoder{wgpuCommandEncoderBeginComputePass(open.encoder_, &descriptor)};
    }
    return open.pass_;
}

const ComputeProgram& Kernel::program(std::span<const Choice> variant) {
    key_.assign(shader_->name).append(" ").append(entry_point_);
    for (const Choice& choice : variant) key_.append(" ").append(choice.name).append("=").append(choice.value);
    Shared& shared = context_->shared();
    if (const auto found = shared.programs.find(key_); found != shared.programs.end()) return found->second;

    Module compiled = compile(*context_, *shader_, variant);
    const WGPUComputePipelineDescriptor descriptor{
        .label = text(key_.c_str()),
        .layout = compiled.layout,
        .compute = {.module = compiled.handle, .entryPoint = text(entry_point_)},
    };
    ComputePipeline pipeline{wgpuDeviceCreateComputePipeline(shared.device, &descriptor)};
    shared.throw_if_failed();
    return shared.programs[key_] = {std::move(compiled), std::move(pipeline)};
}

void Kernel::dispatch(WGPUCommandEncoder encoder, const Dispatch& call) {
    ComputePass scope{*context_, encoder, label_};
    Shared& shared = context_->shared();
    const ComputeProgram& chosen = program(call.variant);
    bindings_.assign(call.bindings);
    bindings_.insert(bindings_.end(), call.more_bindings.begin(), call.more_bindings.end());
    WGPUBindGroup group = bind_groups_.get(*context_, chosen.compiled.groups.at(0), bindings_);
    const bool has_params = !call.params.empty();
    const uint32_t offset = has_params ? shared.uniforms.push(shared.queue, call.params) : 0;

    WGPUComputePassEncoder pass = scope.get();
    wgpuComputePassEncoderSetPipeline(pass, chosen.pipeline);
    wgpuComputePassEncoderSetBindGroup(pass, 0, group, has_params ? 1 : 0, &offset);
    wgpuComputePassEncoderDispatchWorkgroups(pass, call.groups.x, call.groups.y, call.groups.z);
}

}  // namespace sconce::gpu

// What a Context holds.
#pragma once

#include <map>
#include <string>

#include "gpu/module.hpp"
#include "gpu/resources.hpp"

namespace sconce::gpu {

class ComputePass;
class Timer;

/// Buffer writes land before the whole submit, so each call's parameters need a place of their own.
class UniformRing {
public:
    static constexpr uint32_t max_bytes = 1024;

    explicit UniformRing(WGPUDevice device);
    /// Returns the dynamic offset at which the shader finds `params`.
    uint32_t push(WGPUQueue queue, Bytes params);
    [[nodiscard]] WGPUBuffer buffer() const { return buffer_; }

private:
    Buffer buffer_;
    uint32_t next_ = 0;
};

struct ComputeProgram {
    Module compiled;
    ComputePipeline pipeline;
};

struct Shared {
    explicit Shared(WGPUDevice device);
    /// Throws the first error since the last call. Only a Device reports them; a host has its own callbacks.
    void throw_if_failed();

    WGPUDevice device;
    Queue queue;
    WGPULimits limits{};
    bool has_f16;
    bool decodes_bc_slowly = false;  ///< as a software adapter does, for every texel that it reads
    Sampler linear_clamp;
    Sampler nearest_clamp;
    UniformRing uniforms;
    std::map<std::string, ComputeProgram, std::less<>> programs;
    std::map<std::string, Module, std::less<>> raster_modules;  ///< by their text
    std::map<std::pair<const Module*, std::string>, RenderPipeline> raster_pipelines;
    ComputePass* open_pass = nullptr;
    Timer* timer = nullptr;
    std::string error;
};

}  // namespace sconce::gpu

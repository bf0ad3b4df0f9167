// Recorded frames on the GPU.
#pragma once

#include <sconce/io.hpp>
#include <sconce/temporal_upscaler.hpp>

#include "download.hpp"
#include "gpu/handle.hpp"

namespace sconce::cli {

/// A recorded frame in the formats that games use: rgba16float colour, r32float depth, rg16float motion and an
/// r8unorm reactive mask.
class FrameTextures {
public:
    FrameTextures(Context& context, Size size);
    /// A copy of a frame that is on the GPU already, in its own formats.
    FrameTextures(Context& context, const TemporalInputs& frame);

    void upload(const SequenceFrame& frame);
    /// Begins a frame of `upscaler` and records it.
    void upscale(WGPUCommandEncoder encoder, TemporalUpscaler& upscaler, const TextureRef& output) const;
    [[nodiscard]] TextureRef color() const { return color_; }

private:
    Context* context_;
    gpu::Texture color_, depth_, motion_, reactive_;
    TemporalInputs inputs_;
};

/// The temporal upscaler, fed with recorded frames in order.
class SequenceUpscaler {
public:
    SequenceUpscaler(Context& context, Size input, Size output, const TemporalSettings& settings = {});

    /// Submits the frame, and does not wait.
    void add(const SequenceFrame& frame);
    /// Of the last frame: linear, with its gain.
    [[nodiscard]] Image result() const { return download(context_, output_); }

private:
    Context& context_;
    FrameTextures frame_;
    TemporalUpscaler upscaler_;
    gpu::Texture output_;
};

}  // namespace sconce::cli

// The guides in their compact form: one pass, which the upscaler reads directly. See reprojection.wgsl.
#pragma once

#include <sconce/guides.hpp>

#include "frame/guides/projection.hpp"
#include "gpu/kernel.hpp"

namespace sconce::frame {

struct alignas(16) ClaimGrid {  // as in reprojection.wgsl
    Size cells;
    uint32_t first = 0;
};

struct DepthView {  // as in depth_block.wgsl
    gpu::Rect viewport;
    glm::vec2 to_nearness;
};

inline glm::vec2 as_vector(Size size) { return {size.width, size.height}; }
inline glm::vec2 as_vector(Jitter jitter) { return {jitter.x, jitter.y}; }

/// How many 2x2 blocks cover `size`.
inline Size blocks_covering(Size size) { return {(size.width + 1) / 2, (size.height + 1) / 2}; }

/// Refuses a frame that is empty or larger than `max_input`.
void check_input_size(Size size, Size max_input);

class Reprojection {
public:
    /// What the last `encode` saw.
    struct Frame {
        Size size;
        Jitter jitter;
        Projection projection;
        ClaimGrid grid;
        bool has_history = false;
    };

    Reprojection(Context& context, Size max_input);

    /// Throws before anything is recorded or changed.
    void encode(WGPUCommandEncoder encoder, const GeometryInputs& inputs, Jitter jitter);
    void reset_history() { is_cut_ = true; }

    [[nodiscard]] const Frame& frame() const { return frame_; }
    [[nodiscard]] TextureRef motion() const { return motion_; }
    [[nodiscard]] WGPUBuffer claims() const { return claims_; }
    [[nodiscard]] size_t memory_bytes() const { return gpu::memory_bytes(motion_) + gpu::memory_bytes(claims_); }

private:
    Size max_input_;
    gpu::Kernel dilate_;
    gpu::Texture motion_;
    gpu::Buffer claims_;
    Frame frame_;
    bool is_cut_ = true;
};

}  // namespace sconce::frame

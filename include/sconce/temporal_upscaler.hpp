// Turns jittered frames into a larger, anti-aliased picture. At ratio 1 it is temporal anti-aliasing.
#pragma once

#include <sconce/gpu.hpp>
#include <sconce/guides.hpp>

#include <optional>

namespace sconce {

/// Output size over input size, per axis: 1, 1.5, 1.7, 2 and 3.
enum class Quality { native, quality, balanced, performance, ultra_performance };

/// The size to render at.
Size input_size(Size output, Quality quality);

/// What `encode` writes in place of the picture.
enum class UpscalerView {
    picture,
    motion,          ///< red and green around grey; white is 8 input pixels a frame
    depth,           ///< dilated; nearer is brighter
    disocclusion,    ///< white where the surface was hidden or off screen a frame ago
    accumulation,    ///< white at `history_frames`
    stability,       ///< white where history outside this frame's colours is kept, as on thin features
    shading_change,  ///< white where history is dropped or relit
    reactive,
    exposure,  ///< the input as the upscaler exposes it
};

struct TemporalUpscalerOptions {
    Size output;
    Size max_input;  ///< the largest input of any frame; empty: the output's size
    /// Alpha is always carried through. This anti-aliases it over time like colour, for 8 bytes per output pixel.
    bool accumulate_alpha = false;
};

/// These may change between any two frames.
struct TemporalSettings {
    float sharpness = 0;        ///< 0 to 1, at no cost. At 0 the picture is closest to a supersampled one
    float history_frames = 64;  ///< 1 to 256: the most frames that a still pixel averages
    UpscalerView view = UpscalerView::picture;
};

/// One frame. Viewports have the size given to `begin_frame`, and nothing outside them is read.
struct TemporalInputs {
    TextureRef color;  ///< linear, jittered, multiplied by `pre_exposure`

    /// Depth, motion and camera, unless `guides` is given.
    GeometryInputs geometry;
    /// Guides that were already encoded for this frame. The result is the same, bit for bit.
    const TemporalGuides* guides = nullptr;

    TextureRef reactive;  ///< optional; red, 0 to 1: how much of the pixel does not follow its motion
    TextureRef opaque;    ///< optional; `color` before transparents, to derive a reactive mask from

    TextureRef exposure;     ///< optional; its first texel scales scene radiance for display. Measured when absent
    float pre_exposure = 1;  ///< what scene radiance was multiplied by in `color`; the output keeps it
    float delta_seconds = 1.0f / 60;

    /// The offset that the host rendered with, when it is not the one from `begin_frame`.
    std::optional<Jitter> jitter;
};

class TemporalUpscaler {
public:
    TemporalUpscaler(Context& context, const TemporalUpscalerOptions& options);
    ~TemporalUpscaler();
    TemporalUpscaler(TemporalUpscaler&&) noexcept;
    TemporalUpscaler& operator=(TemporalUpscaler&&) noexcept;

    /// Starts a frame of any size up to `max_input`, and returns the offset to render it with.
    Jitter begin_frame(Size input);
    /// To add to the mip level of material textures in the frame just begun.
    [[nodiscard]] float mip_bias() const;

    /// Records the frame. `output` is a storage texture (rgba16float or rgba32float) and receives linear colour.
    void encode(WGPUCommandEncoder encoder, const TemporalInputs& inputs, const TextureRef& output);

    /// Forgets earlier frames, as after a camera cut.
    void reset_history();

    [[nodiscard]] TemporalSettings& settings();
    /// The size of its own textures and buffers.
    [[nodiscard]] size_t memory_bytes() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sconce

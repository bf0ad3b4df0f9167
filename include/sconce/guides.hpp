// Temporal guides: where each pixel was a frame ago, and whether it could be seen there.
#pragma once

#include <sconce/gpu.hpp>

namespace sconce {

/// How far the picture is shifted, in input pixels, x right and y down: texel (x, y) shows the scene at
/// (x + 0.5 - jitter.x, y + 0.5 - jitter.y). Each axis is within [-0.5, 0.5].
struct Jitter {
    float x = 0;
    float y = 0;
};

/// `projection` shifted by `jitter`, for a viewport of `size`.
Matrix jittered(const Matrix& projection, Jitter jitter, Size size);

struct GeometryInputs {
    TextureRef depth;   ///< as rasterized, in a depth or float format
    TextureRef motion;  ///< red and green, of any size. Without it, only the camera moves
    Camera camera;
    /// Turns a motion texel into previous uv minus current uv, y down. For current minus previous NDC: {-0.5, 0.5}.
    std::array<float, 2> motion_scale{1, 1};
    bool motion_is_jittered = false;  ///< whether motion was computed from the two frames' jittered projections
};

namespace frame {
class Reprojection;
}

/// The guides as textures, for a host's own temporal effects. An upscaler can share them.
///
/// Each texture has the viewport of the last `encode`, lies on that frame's jittered pixel grid, and describes that
/// same frame as soon as `encode`'s commands have run. The handles never change.
class TemporalGuides {
public:
    TemporalGuides(Context& context, Size max_input);
    ~TemporalGuides();
    TemporalGuides(TemporalGuides&&) noexcept;
    TemporalGuides& operator=(TemporalGuides&&) noexcept;

    /// Records the guides of a frame that was rendered with `jitter`.
    void encode(WGPUCommandEncoder encoder, const GeometryInputs& inputs, Jitter jitter = {});
    /// The next frame is all disoccluded, as after a camera cut.
    void reset_history();

    /// rgba16float. Red and green: previous uv minus current uv of the nearest surface among 3x3 pixels, y down,
    /// without jitter. Blue: disocclusion, 1 where that surface was hidden or off screen a frame ago.
    [[nodiscard]] TextureRef motion_and_disocclusion() const;
    /// r32float: that surface's distance along the view axis, in the scene's units. An infinite one reads 1e30.
    [[nodiscard]] TextureRef depth() const;
    /// r32float, cleared by `encode`. Effects raise it, by `merge_reactive` or as a read-write storage texture.
    [[nodiscard]] TextureRef reactive() const;

    /// Raises `reactive()` to the red channel of `mask`.
    void merge_reactive(WGPUCommandEncoder encoder, const TextureRef& mask);

    [[nodiscard]] size_t memory_bytes() const;
    /// For Sconce's own layers.
    [[nodiscard]] const frame::Reprojection& reprojection() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sconce

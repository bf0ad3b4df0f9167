// Draws a scene: prepass, shadows, forward shading, transparents, exposure, upscaling and tone mapping.
#pragma once

#include <sconce/cascade.hpp>
#include <sconce/environment.hpp>
#include <sconce/gpu.hpp>
#include <sconce/image.hpp>
#include <sconce/temporal_upscaler.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sconce {

struct ReflectionProbe;
struct Scene;

enum class Upscaler {
    temporal,  ///< jittered input straight to output size
    spatial,   ///< temporal anti-aliasing at `max_input`, then EASU
    bilinear,  ///< temporal anti-aliasing at `max_input`, then a bilinear stretch
    none,      ///< no history at all: the frame's own `jitter` and `mip_bias`, and results at input size
};

enum class ToneMapping { neutral, agx, aces, none };

/// Parts of the lighting that can be left out.
struct RenderFeatures {
    bool shadows = true;
    bool lightmap = true;
    bool probe_grid = true;
    bool reflection_probes = true;

    /// Switches one by its command-line name. Throws an Error that lists the names for any other.
    void set(std::string_view name, bool enabled);
    bool operator==(const RenderFeatures&) const = default;
};

struct RendererOptions {
    Size output;
    Size max_input;  ///< the largest input of any frame; empty: the output's size
    Upscaler upscaler = Upscaler::temporal;
    /// For spatial and bilinear: stretch linear radiance and tone-map at output size, instead of the other way round.
    /// The temporal upscaler always comes first.
    bool upscale_before_post = false;

    Environment environment;
    std::optional<Sun> sun;
    Cascade cascade;

    size_t texture_budget_bytes = size_t{1} << 30;  ///< material textures shrink to fit, with a notice
    /// The side of the square of shadow maps that directional lights share, and of the one that other lights share: a
    /// power of two from 128 to 4096. 0: chosen from the lights and the output size.
    uint32_t shadow_atlas_size = 0;

    bool half_size_transparents = false;    ///< shade blended surfaces at half the input's width and height
    uint32_t min_transparent_height = 540;  ///< but at no fewer rows than this, unless the input itself has fewer
};

/// These may change between any two frames.
struct RenderSettings {
    RenderFeatures features;
    ToneMapping tone_mapping = ToneMapping::neutral;
    std::optional<float> exposure;  ///< scales radiance for display; empty: the eye adapts
    float sharpness = 0;            ///< 0 to 1, after tone mapping
    float history_frames = 64;      ///< see TemporalSettings
    std::string view = "picture";   ///< one of `render_views()`, or the name of one of Cascade::sources
};

/// The picture, then the terms of its light, the prepass buffers and the upscaler's views.
std::vector<std::string> render_views();

/// Linear radiance exposed and tone-mapped as a renderer with these settings would, like `Renderer::read_picture`.
/// Waits for the GPU.
Image tone_mapped(Context& context, const Image& radiance, const RenderSettings& settings = {});

struct RenderFrame {
    Camera camera;                    ///< any projection; one whose depth is not reversed is reversed for drawing
    double time_seconds = 0;          ///< where the scene's animations stand
    float delta_seconds = 1.0f / 60;  ///< since the last frame, for eye adaptation
    Size input;                       ///< up to `max_input`, and free to change every frame; empty: `max_input`

    Jitter jitter;       ///< with Upscaler::none only
    float mip_bias = 0;  ///< with Upscaler::none only
    /// What to multiply radiance by in half-float targets. Empty: a power of two that follows the brightest pixel.
    std::optional<float> pre_exposure;
};

/// What the last frame gave its upscaler. Each texture has the viewport of that frame's input.
struct RenderTargets {
    TextureRef color;     ///< rgba16float: jittered linear radiance times `pre_exposure`
    TextureRef depth;     ///< depth32float, reversed: 0 is the background
    TextureRef normal;    ///< rg16uint: the world-space shading normal, octahedral
    TextureRef material;  ///< rgba8unorm: perceptual roughness, metalness, flags / 255, unused
    TextureRef motion;    ///< rg16float: previous uv minus current uv, y down, without jitter
    TextureRef reactive;  ///< r32float: how much of the pixel is blended surfaces
    Camera camera;        ///< as drawn, without jitter
    Jitter jitter;
    float pre_exposure = 1;
};

/// The targets that `Renderer::read` copies to memory.
enum class RenderBuffer { color, depth, motion, reactive };

class Renderer {
public:
    /// Uploads `scene`, which must outlive the renderer and stay as it is.
    Renderer(Context& context, const Scene& scene, const RendererOptions& options);
    ~Renderer();
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;

    /// Records a frame; submit it before the next call. Motion is measured from the previous frame's camera and time.
    /// A frame with the same camera and time as the last one poses nothing and redraws no shadow.
    void encode(WGPUCommandEncoder encoder, const RenderFrame& frame);
    /// Records a frame, submits it and waits for it. The same calls always give the same pictures. The first frame
    /// after a cut is drawn again if its pre-exposure proves wrong.
    void draw(const RenderFrame& frame);

    /// A camera cut: the next frame has no motion and no history, and its exposure adapts at once.
    void reset_history();
    /// How many frames of a still view it takes for history and exposure to settle, at `max_input`.
    [[nodiscard]] uint32_t settle_frames() const;

    [[nodiscard]] RenderSettings& settings();
    /// From the next frame on, gives one of Cascade::sources another resource for its binding of this name.
    void bind(const SourceBinding& binding);
    /// From the next frame on, uses `probe` in place of one of the scene's. ReflectionCapturer takes new pictures.
    void update_reflection_probe(size_t index, const ReflectionProbe& probe);
    /// The point in the world that shaders measure positions from.
    [[nodiscard]] std::array<double, 3> origin() const;
    /// What was changed or left out to draw the scene, one line each.
    [[nodiscard]] const std::vector<std::string>& notices() const;

    /// rgba8unorm holding sRGB codes: the last frame for display, at output size (input size with Upscaler::none).
    [[nodiscard]] TextureRef picture() const;
    [[nodiscard]] const RenderTargets& targets() const;

    // These wait for the GPU.

    /// `picture()`.
    [[nodiscard]] Image read_picture();
    /// The last frame at the picture's size as linear radiance, before exposure, tone mapping and sharpening.
    /// For a view of a buffer, that view's values.
    [[nodiscard]] Image read_radiance();
    /// One of `targets()` as floats, unscaled: colour keeps its pre-exposure.
    [[nodiscard]] Image read(RenderBuffer buffer);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sconce

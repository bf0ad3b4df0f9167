// Path-traced pictures, with the renderer's own materials: the answer that the renderer and the baker are scored on.
#pragma once

#include <sconce/environment.hpp>
#include <sconce/gpu.hpp>

#include <string>
#include <vector>

namespace sconce {

struct Scene;

struct ReferenceOptions {
    Size size;
    Camera camera;           ///< any projection
    uint32_t samples = 256;  ///< paths for each pixel, at least 1
    double time_seconds = 0;
    Environment environment;
    std::optional<Sun> sun;
    uint32_t seed = 0;  ///< pictures with different seeds have independent noise
};

/// Light by what the first surface does with it. The last three add up to the first.
enum class LightTerm { all, diffuse, specular, emissive };

/// Renders in short slices, under a box filter. It ignores baked light and occlusion textures. To cancel, destroy it.
class ReferenceRenderer {
public:
    /// Copies what it needs of `scene`.
    ReferenceRenderer(Context& context, const Scene& scene, const ReferenceOptions& options);
    ReferenceRenderer(ReferenceRenderer&&) noexcept;
    ReferenceRenderer& operator=(ReferenceRenderer&&) noexcept;
    ~ReferenceRenderer();

    /// Works for a few hundredths of a second, and returns whether work remains.
    bool advance();
    /// Rises from 0 to 1.
    [[nodiscard]] float progress() const;
    /// Linear radiance from the paths so far.
    [[nodiscard]] Image read(LightTerm term = LightTerm::all) const;
    /// What was changed or left out to trace the scene, one line each.
    [[nodiscard]] const std::vector<std::string>& notices() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The whole job in one call.
Image render_reference(Context& context, const Scene& scene, const ReferenceOptions& options,
                       LightTerm term = LightTerm::all);

}  // namespace sconce

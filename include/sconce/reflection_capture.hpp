// Takes the pictures of reflection probes outside a bake: after loading a file that only places them, or at run time.
#pragma once

#include <sconce/gpu.hpp>
#include <sconce/scene.hpp>

namespace sconce {

struct ReflectionCaptureOptions {
    Environment environment;  ///< with `sun`: by default, the light that the scene was baked with
    std::optional<Sun> sun;
    /// Shows the scene at this moment, with its moving meshes and real-time lights. None: as a bake sees it.
    std::optional<double> time_seconds;
};

/// Holds a copy of a scene for the ray tracer, from which any number of probes can be captured.
class ReflectionCapturer {
public:
    ReflectionCapturer(Context& context, const Scene& scene, const ReflectionCaptureOptions& options = {});
    ReflectionCapturer(ReflectionCapturer&&) noexcept;
    ReflectionCapturer& operator=(ReflectionCapturer&&) noexcept;
    ~ReflectionCapturer();

    /// The picture for a probe at that position and rotation. It waits for the GPU.
    [[nodiscard]] Image capture(const ReflectionProbe& probe);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Captures those of the scene's probes that have no picture. If all have one it does nothing.
void capture_reflection_probes(Context& context, Scene& scene, const ReflectionCaptureOptions& options = {});

}  // namespace sconce

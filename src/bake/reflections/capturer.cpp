#include <sconce/reflection_capture.hpp>

#include "bake/reflections/capture.hpp"

namespace sconce {

struct ReflectionCapturer::State {
    State(Context& context, const Scene& scene, const ReflectionCaptureOptions& options)
        : traced{context,
                 scene,
                 {options.environment, options.sun, options.time_seconds.value_or(0), !options.time_seconds},
                 notices},
          capture{context, traced} {
        traced.cache_lightmaps(scene);
    }

    std::vector<std::string> notices;
    trace::TracedScene traced;
    baking::ReflectionCapture capture;
};

ReflectionCapturer::ReflectionCapturer(Context& context, const Scene& scene, const ReflectionCaptureOptions& options)
    : state_{std::make_unique<State>(context, scene, options)} {}
ReflectionCapturer::ReflectionCapturer(ReflectionCapturer&&) noexcept = default;
ReflectionCapturer& ReflectionCapturer::operator=(ReflectionCapturer&&) noexcept = default;
ReflectionCapturer::~ReflectionCapturer() = default;

Image ReflectionCapturer::capture(const ReflectionProbe& probe) {
    constexpr uint32_t paths = 4;
    state_->capture.start(probe, paths);
    std::optional<Image> picture;
    while (!picture) picture = state_->capture.advance();
    return std::move(*picture);
}

void capture_reflection_probes(Context& context, Scene& scene, const ReflectionCaptureOptions& options) {
    std::optional<ReflectionCapturer> capturer;
    for (ReflectionProbe& probe : scene.reflection_probes) {
        if (!probe.picture.size.empty()) continue;
        if (!capturer) capturer.emplace(context, scene, options);
        probe.picture = capturer->capture(probe);
    }
}

}  // namespace sconce

// A scene as rays see it, at one moment. Shaders reach it through trace/path.wgsl and the files that it includes.
//
// Positions are in scene space, and light is in units of `light_unit` lux, so that its squares fit a float.
#pragma once

#include <sconce/scene.hpp>

#include "gpu/bindings.hpp"

namespace sconce::trace {

struct TraceOptions {
    Environment environment;
    std::optional<Sun> sun;
    double time_seconds = 0;
    /// At rest, without dynamic meshes and real-time lights.
    bool for_baking = false;
};

class TracedScene {
public:
    TracedScene(Context& context, const Scene& scene, const TraceOptions& options, std::vector<std::string>& notices);

    /// For Dispatch::more_bindings. They take the slots from 16 up, and five storage buffers.
    [[nodiscard]] std::span<const gpu::Binding> bindings() const { return bindings_; }
    /// Of scene space, in the world.
    [[nodiscard]] glm::dvec3 origin() const { return origin_; }
    [[nodiscard]] float light_unit() const { return light_unit_; }

private:
    glm::dvec3 origin_{0};
    float light_unit_ = 1;
    std::vector<gpu::Binding> bindings_;
};

}  // namespace sconce::trace

// Reflection probes on the GPU, as lighting/reflection_probes.wgsl reads them. It needs neither scene nor renderer.
#pragma once

#include <sconce/gpu.hpp>
#include <sconce/reflection_probes.hpp>

#include <span>

namespace sconce {

/// Filters and compresses the probes' pictures, and submits that work itself. Bad probes throw Error.
class ReflectionProbeSet {
public:
    /// Takes 1 to `max_reflection_probes`. Shaders give positions from `origin`, which keeps them exact far away.
    ReflectionProbeSet(Context& context, std::span<const ReflectionProbe> probes, glm::dvec3 origin = glm::dvec3{0});
    ReflectionProbeSet(ReflectionProbeSet&&) noexcept;
    ReflectionProbeSet& operator=(ReflectionProbeSet&&) noexcept;
    ~ReflectionProbeSet();

    /// Replaces one probe, picture and place, from the next submit on. The two handles below stay the same.
    void update(size_t index, const ReflectionProbe& probe);

    /// A `texture_2d_array<f32>` with mips, and a layer for each probe.
    [[nodiscard]] WGPUTextureView layers() const;
    /// The storage buffer `reflection_index`.
    [[nodiscard]] WGPUBuffer index() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sconce

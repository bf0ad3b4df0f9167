// A scene's probe grids on the GPU, as lighting/probe_grid.wgsl reads them.
#pragma once

#include <sconce/probe_grid.hpp>

#include "gpu/resources.hpp"

namespace sconce::lighting {

class ProbeGridTextures {
public:
    /// Shaders will give positions from `origin`. Grids that are only placed are left out, but one must have data.
    /// They must have passed `check_probe_grids`.
    ProbeGridTextures(const Context& context, std::span<const ProbeGrid> grids, glm::dvec3 origin);

    /// A storage buffer with exactly one ProbeGrid for each grid.
    [[nodiscard]] WGPUBuffer grids() const { return grids_; }
    [[nodiscard]] WGPUTextureView cells() const { return cells_; }
    [[nodiscard]] WGPUTextureView light() const { return light_; }

private:
    gpu::Buffer grids_;
    gpu::TextureView cells_;
    gpu::TextureView light_;
};

/// A filled rgba16float volume, from texels of four half floats.
gpu::TextureView create_volume(const Context& context, const char* label, glm::uvec3 size,
                               std::span<const uint64_t> texels);

/// What texels are multiplied by. It puts the largest factor near the top of a half float's range.
float texel_scale(const ProbeGrid& grid);
/// A probe's texel in each slab of the light's volume.
std::array<uint64_t, 7> probe_texels(const Harmonics& probe, float scale);

}  // namespace sconce::lighting

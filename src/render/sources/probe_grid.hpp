// A scene's probe grids on the GPU, as a source of the cascade.
#pragma once

#include <sconce/cascade.hpp>
#include <sconce/scene.hpp>

#include "lighting/probe_grid_textures.hpp"

namespace sconce::render {

class ProbeGridSource {
public:
    /// Nothing if none of the scene's grids has data.
    static std::optional<ProbeGridSource> of(const Context& context, const Scene& scene, glm::dvec3 origin);

    [[nodiscard]] IndirectSource source() const;

private:
    explicit ProbeGridSource(lighting::ProbeGridTextures textures) : textures_(std::move(textures)) {}

    lighting::ProbeGridTextures textures_;
};

}  // namespace sconce::render

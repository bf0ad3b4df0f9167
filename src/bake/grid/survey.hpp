// Casts the rays that a Lattice is made from.
#pragma once

#include "bake/grid/lattice.hpp"
#include "gpu/kernel.hpp"
#include "trace/slicer.hpp"
#include "trace/traced_scene.hpp"

namespace sconce::baking {

class Survey {
public:
    Survey(Context& context, const trace::TracedScene& traced, const ProbeGrid& grid);

    /// Casts one slice, and returns whether more remain.
    bool advance();
    [[nodiscard]] float progress() const { return float(direction_) / directions; }
    [[nodiscard]] Lattice finish() && { return {points_, std::move(sights_)}; }

private:
    Context& context_;
    const trace::TracedScene& traced_;
    Block points_;
    glm::mat4 to_scene_;
    gpu::Kernel kernel_;
    gpu::Buffer buffer_;
    trace::Slicer slicer_;
    int direction_ = 0;
    uint32_t next_line_ = 0;
    Lattice::Sights sights_;
};

}  // namespace sconce::baking

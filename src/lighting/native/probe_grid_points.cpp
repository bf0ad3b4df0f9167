#include "lighting/probe_grid_points.hpp"

#include "gpu/commands.hpp"
#include "gpu/kernel.hpp"
#include "gpu/readback.hpp"
#include "lighting/probe_grid_textures.hpp"
#include "lighting/shaders.hpp"

namespace sconce::lighting {

std::vector<glm::vec4> sample_probe_grids(Context& context, std::span<const ProbeGrid> grids,
                                          std::span<const SurfacePoint> points) {
    constexpr uint32_t group_size = 128;
    const glm::dvec3 origin = points.front().position;
    const ProbeGridTextures textures{context, grids, origin};
    std::vector<glm::mat2x4> records;
    for (const SurfacePoint& point : points)
        records.emplace_back(glm::vec4{point.position - origin, 0}, glm::vec4{point.normal, 0});
    const gpu::Buffer input = gpu::create_storage(context, "points", records);
    const gpu::Buffer results = gpu::create_buffer(context, "the light at points", points.size() * sizeof(glm::vec4),
                                                   WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
    gpu::Kernel kernel{context, "probe grid points", shaders::probe_grid_points};
    gpu::submit(context, [&](WGPUCommandEncoder encoder) {
        kernel.dispatch(encoder, {.bindings = {{"grids", textures.grids()},
                                               {"cells", textures.cells()},
                                               {"light", textures.light()},
                                               {"points", input},
                                               {"results", results}},
                                  .groups = {uint32_t(points.size() + group_size - 1) / group_size}});
    });
    return gpu::read<glm::vec4>(context, results.get());
}

}  // namespace sconce::lighting

// Baking a grid of 4,096 probes, and what its visibility adds to the cost of a pixel.
#include <glm/ext/matrix_transform.hpp>

#include <chrono>

#include "bake/grid/grid_bake.hpp"
#include "bake/grid/placement.hpp"
#include "bake/grid/ringing.hpp"
#include "bench.hpp"
#include "bench/shaders.hpp"
#include "camera.hpp"
#include "lighting/probe_grid_textures.hpp"
#include "stage.hpp"

namespace sconce::bench {
namespace {

/// The automatic grid's box with 32, 16 and 8 nodes, from its longest side to its shortest.
ProbeGrid grid_of_4096(const Scene& scene) {
    ProbeGrid grid = baking::place_probe_grids(scene).at(0);
    std::array axes{0, 1, 2};
    std::ranges::stable_sort(axes, {}, [&](int axis) { return grid.size[axis]; });
    const glm::dvec3 old_size = grid.size;
    for (int rank = 0; rank < 3; ++rank) grid.size[axes[rank]] = (8 << rank) - 1;
    const glm::dvec3 size = grid.size;
    grid.to_world = glm::translate(
        glm::scale(glm::translate(grid.to_world, old_size / 2.0), (old_size - 1.0) / (size - 1.0)), -size / 2.0);
    return grid;
}

/// Of irradiance along the six axes, at every so many probes, against 65,536 other paths from each.
double error_of(Context& context, const trace::TracedScene& traced, const baking::GridBake& bake) {
    constexpr uint32_t checked = 128;
    const ProbeGrid grid = bake.grid();
    const auto probe_at = [&](size_t i) { return (2 * i + 1) * bake.positions().size() / (2 * size_t{checked}); };
    std::vector<glm::dvec3> positions(checked);
    for (size_t i = 0; i < checked; ++i) positions[i] = bake.positions()[probe_at(i)];
    baking::Capture capture{context, traced, positions, 1};
    for (size_t i = 0; i < checked; ++i) capture.order(i, 65536);
    while (capture.advance()) continue;

    const auto along_axes = [](const Harmonics& light, uint32_t row, Image& image) {
        const std::array even{light[7] - light[8], -light[7] - light[8], 2.0f * light[8]};
        for (uint32_t side = 0; side < 6; ++side)
            image.at(side, row) = {light[0] + even[side / 2] + (side % 2 == 0 ? 1.f : -1.f) * light[1 + side / 2], 1};
    };
    const std::vector<baking::ProbeEstimate> truth = capture.estimates();
    Image baked{{6, checked}}, reference{{6, checked}};
    for (uint32_t i = 0; i < checked; ++i) {
        along_axes(grid.probes[probe_at(i)], i, baked);
        along_axes(baking::without_ringing(truth[i].light()), i, reference);
    }
    return relative_error(baked, reference, 1);
}

/// With no lightmaps to end on, so each path makes all of its own bounces.
void time_bake(measure::Run& run, const std::string& name, const Scene& scene) {
    using Clock = std::chrono::steady_clock;
    std::vector<std::string> notices;
    const trace::TracedScene traced{run.context(), scene, {.for_baking = true}, notices};
    const ProbeGrid placed = grid_of_4096(scene);
    for (baking::GridBake warm_up{run.context(), traced, placed}; warm_up.progress() < 0.15f;) warm_up.advance();

    const auto start = Clock::now();
    baking::GridBake bake{run.context(), traced, placed};
    while (bake.advance()) continue;
    const std::string note = std::to_string(bake.grid().probes.size()) + " probes after cutting";
    run.add({name, std::chrono::duration<double>(Clock::now() - start).count(), "s", 0.25, note});
    run.add({name + "/error", 100 * error_of(run.context(), traced, bake), "%", 5});
}

/// One probe for each node, as a grid without visibility has them.
gpu::TextureView plain_volume(const Context& context, const ProbeGrid& grid) {
    const Block nodes = nodes_of(grid);
    const float scale = lighting::texel_scale(grid);
    std::vector<uint64_t> texels(7 * size_t(nodes.count()));
    for_each_corner(grid, [&](uint32_t probe, int node) {
        const auto slabs = lighting::probe_texels(grid.probes[probe], scale);
        for (size_t slab = 0; slab < slabs.size(); ++slab) texels[slab * nodes.count() + node] = slabs[slab];
    });
    return lighting::create_volume(context, "plain grid", nodes.size * glm::ivec3{1, 1, 7}, texels);
}

void time_sampling(measure::Run& run, const Options& options, const std::string& name, const Scene& scene) {
    constexpr Size size{1920, 1080};
    Context& context = run.context();
    const Viewpoint viewpoint = default_viewpoint(scene, pose_at(scene, 0), size);
    Renderer renderer{context, scene, {.output = size, .upscaler = Upscaler::none}};
    renderer.draw({.camera = cli::camera_of(viewpoint, size)});

    Scene baked = scene;
    baked.probe_grids = {grid_of_4096(scene)};
    capture_probe_grids(context, baked);
    const lighting::ProbeGridTextures textures{context, baked.probe_grids, viewpoint.world[3]};
    const gpu::TextureView plain = plain_volume(context, baked.probe_grids[0]);

    const glm::dmat4 to_clip =
        glm::scale(glm::translate(glm::dmat4{1}, {-1, 1, 0}), {2.0 / size.width, -2.0 / size.height, 1});
    const glm::mat4 from_pixels =
        glm::dmat4{glm::dmat3{viewpoint.world}} * glm::inverse(viewpoint.projection(size)) * to_clip;
    const gpu::Texture lit = gpu::create_texture(context, {"lit", size, WGPUTextureFormat_RGBA16Float});
    gpu::Kernel without{context, "trilinear", shaders::probe_grid}, with{context, "visibility", shaders::probe_grid};
    // They take turns, so that both see the same clocks.
    const auto record = [&](WGPUCommandEncoder encoder, size_t /*index*/) {
        for (const bool visibility : {false, true}) {
            (visibility ? with : without)
                .dispatch(encoder, {.variant = {{"VISIBILITY", visibility}},
                                    .params = from_pixels,
                                    .bindings = {{"grids", textures.grids()},
                                                 {"cells", textures.cells()},
                                                 {"light", visibility ? textures.light() : plain.get()},
                                                 {"depth", renderer.targets().depth},
                                                 {"normals", renderer.targets().normal},
                                                 {"lit", lit}},
                                    .groups = gpu::groups_covering(size, {16, 8})});
        }
    };
    const auto passes = time_frames(context, options, {record}).passes();
    if (passes.empty()) return;
    run.add({name, passes[1].second / passes[0].second, "x", 1.5});
    run.add({name + "/trilinear", passes[0].second, "ms"});
    run.add({name + "/visibility", passes[1].second, "ms"});
}

}  // namespace

void probe_grid(measure::Run& run, const Options& options) {
    const std::vector<std::filesystem::path> paths = measure::find_scenes(options.scene);
    for (const std::filesystem::path& path : paths) {
        const std::string scene = measure::scene_name(path);
        if (const auto name = "probes/" + scene + "-4096"; run.wants(name))
            time_bake(run, name, measure::open_scene(path));
        if (const auto name = "probes/visibility-cost" + (paths.size() > 1 ? "/" + scene : ""); run.wants(name))
            time_sampling(run, options, name, measure::open_scene(path));
    }
}

}  // namespace sconce::bench

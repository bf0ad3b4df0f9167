// Bakes a scene's light: unwraps it, and path traces its lightmaps and probes.
#pragma once

#include <sconce/gpu.hpp>
#include <sconce/unwrap.hpp>

namespace sconce {

/// How a texel's light is found: WGSL that defines `fn solve(receiver: Receiver) -> Arrivals`. See docs/baking.md.
struct LightmapSolver {
    std::string name;
    std::string wgsl;
};

/// Ends each path at the first surface that has a lightmap, with the light that earlier passes found there.
LightmapSolver radiosity_solver();
/// Follows each path to its end: unbiased, and several times slower.
LightmapSolver path_solver();

struct BakeOptions {
    UnwrapOptions atlas;
    Environment environment;
    std::optional<Sun> sun;
    /// For lights whose node sets no mode. `automatic`: the strongest few are `indirect`, and the rest `baked`.
    LightMode lights = LightMode::automatic;
    /// Multiplies the scene's punctual lights, in the bake and from then on. Empty: that of an earlier bake, or 1.
    std::optional<float> light_scale;

    std::optional<uint32_t> samples;  ///< paths for each texel. Empty: as many as each part of the scene needs
    LightmapSolver solver = radiosity_solver();
    bool directional = false;  ///< also bake the light's direction, which normal maps respond to
    bool denoise = true;

    bool lightmaps = true;
    bool probe_grid = true;
    bool reflection_probes = true;
};

struct BakeResult {
    Scene scene;  ///< with its atlas, its new light in place of any that it had, and Scene::baked
    SceneAtlas atlas;
    std::vector<std::string> notices;  ///< the atlas's too
};

/// Bakes in short slices. To cancel, destroy it.
class Baker {
public:
    /// For `Document::change_meshes` to take the result, load `scene` without `complete_vertices`.
    /// Throws Error for a bad option.
    Baker(Context& context, Scene scene, const BakeOptions& options = {}, ParallelFor threads = parallel_for);
    Baker(Baker&&) noexcept;
    Baker& operator=(Baker&&) noexcept;
    ~Baker();

    /// Works for a few hundredths of a second, and returns whether work remains.
    bool advance();
    /// Rises from 0 to 1.
    [[nodiscard]] float progress() const;
    /// What it is working on: "unwrapping", "lightmaps" and so on.
    [[nodiscard]] std::string_view activity() const;
    /// A copy of the scene with the light found so far. The final result is the same with and without previews.
    [[nodiscard]] Scene preview();
    /// Does whatever work remains, and hands over the result.
    [[nodiscard]] BakeResult finish() &&;

private:
    class Job;
    std::unique_ptr<Job> job_;
};

/// The whole job in one call.
BakeResult bake(Context& context, Scene scene, const BakeOptions& options = {});

}  // namespace sconce

#include <sconce/bake.hpp>

#include <deque>

#include "bake/grid/grid_stage.hpp"
#include "bake/grid/placement.hpp"
#include "bake/light_modes.hpp"
#include "bake/lightmap/lightmap_stage.hpp"
#include "bake/lightmap/surfaces.hpp"
#include "bake/old_light.hpp"
#include "bake/reflections/reflection_stage.hpp"
#include "gpu/checks.hpp"
#include "gpu/shared.hpp"
#include "unwrap/options.hpp"

namespace sconce {
namespace {

using baking::Stage;

void check(const Context& context, const BakeOptions& options) {
    constexpr uint32_t most_samples = 1 << 20;
    if (options.samples && (*options.samples == 0 || *options.samples > most_samples)) {
        throw Error{"samples is " + std::to_string(*options.samples) + ", but must be 1 to " +
                    std::to_string(most_samples)};
    }
    gpu::check_range("light_scale", options.light_scale.value_or(1), 0, 1e12f);
    unwrapping::check(options.atlas);
    const uint32_t longest_side = context.shared().limits.maxTextureDimension2D;
    if (options.lightmaps && unwrapping::page_size(options.atlas) > longest_side) {
        throw Error{"atlas is " + std::to_string(*options.atlas.atlas) + ", but the adapter's textures are at most " +
                    std::to_string(longest_side) + " wide"};
    }
}

/// What the options leave open stays as an earlier bake had it.
BakedLighting lighting_for(BakedLighting lighting, const BakeOptions& options) {
    if (options.environment.image || options.environment.color) {
        lighting.environment_image =
            options.environment.image ? std::optional{*options.environment.image} : std::nullopt;
        lighting.environment_color = options.environment.image ? std::nullopt : options.environment.color;
    }
    if (options.sun) lighting.sun = options.sun;
    lighting.light_scale = options.light_scale.value_or(lighting.light_scale);
    return lighting;
}

class UnwrapStage final : public Stage {
public:
    UnwrapStage(Scene& scene, const UnwrapOptions& options, const ParallelFor& threads, BakeResult& result)
        : unwrapper_(scene, options, ExistingCoordinates::keep_if_good, threads, baking::lightmapped_nodes(scene)),
          padding_(unwrapping::padding(options)),
          result_(result) {}

    bool advance() override {
        is_done_ = !unwrapper_.advance(std::chrono::milliseconds{40});
        return !is_done_;
    }
    [[nodiscard]] float progress() const override { return unwrapper_.progress(); }

    void store(Scene& scene) override {
        if (!is_done_) return;
        SceneAtlas& atlas = result_.atlas = std::move(unwrapper_).finish();
        result_.notices.insert(result_.notices.end(), atlas.notices.begin(), atlas.notices.end());
        // Until now, an old lightmap told the unwrapper which coordinates it could keep.
        baking::remove_old_light(scene);
        const bool is_cramped = atlas.kept && inspect_atlas(scene, padding_).crowded > 0;
        scene.baked->lightmap_padding = is_cramped ? std::min(padding_, 1u) : padding_;
    }

private:
    SceneUnwrapper unwrapper_;
    uint32_t padding_;
    BakeResult& result_;
    bool is_done_ = false;
};

}  // namespace

class Baker::Job {
public:
    Job(Context& context, Scene source, const BakeOptions& given, ParallelFor given_threads)
        : context_(context), options_(given), threads_(std::move(given_threads)), result_{std::move(source)} {
        check(context, options_);
        Scene& scene = result_.scene;
        scene.baked = lighting_for(std::move(scene.baked).value_or(BakedLighting{}), options_);
        baking::remember_lightmapped(scene);
        baking::choose_light_modes(scene, options_.lights);
        if (!options_.lightmaps) baking::remove_old_light(scene);

        if (options_.lightmaps) {
            plan("unwrapping", 1,
                 [&] { return std::make_unique<UnwrapStage>(scene, options_.atlas, threads_, result_); });
            plan("lightmaps", 16,
                 [&] { return baking::lightmap_stage(context_, scene, traced(), options_, threads_); });
        }
        if (options_.probe_grid) {
            const auto paths = options_.samples ? std::optional{4 * *options_.samples} : std::nullopt;
            plan("probe grid", 4, [&, paths, grids = baking::place_probe_grids(scene)] {
                return baking::probe_grid_stage(context_, grids, traced(), {paths, threads_});
            });
        }
        if (options_.reflection_probes) {
            plan("reflection probes", 3, [&, requested = baking::requested_probes(scene)] {
                return baking::reflection_stage(context_, scene, requested, traced());
            });
        }
    }

    bool advance() {
        if (steps_.empty()) return false;
        if (!stage_) {
            stage_ = steps_.front().start();
        } else if (!stage_->advance()) {
            stage_->store(result_.scene);
            stage_.reset();
            effort_done_ += steps_.front().effort;
            steps_.pop_front();
        }
        return !steps_.empty();
    }

    [[nodiscard]] float progress() const {
        if (steps_.empty()) return 1;
        return (effort_done_ + (stage_ ? steps_.front().effort * stage_->progress() : 0)) / effort_;
    }
    [[nodiscard]] std::string_view activity() const { return steps_.empty() ? "done" : steps_.front().name; }

    Scene preview() {
        Scene scene = result_.scene;
        if (stage_) stage_->store(scene);
        return scene;
    }

    BakeResult finish() {
        while (advance()) {
        }
        return std::move(result_);
    }

private:
    struct Step {
        std::string_view name;
        float effort;
        std::function<std::unique_ptr<Stage>()> start;
    };

    void plan(std::string_view name, float effort, std::function<std::unique_ptr<Stage>()> start) {
        steps_.push_back({name, effort, std::move(start)});
        effort_ += effort;
    }

    /// Made when it is first needed, which is after unwrapping.
    trace::TracedScene& traced() {
        if (!traced_)
            traced_.emplace(context_, result_.scene, trace::TraceOptions{.for_baking = true}, result_.notices);
        return *traced_;
    }

    Context& context_;
    BakeOptions options_;
    ParallelFor threads_;
    BakeResult result_;
    std::optional<trace::TracedScene> traced_;

    std::deque<Step> steps_;
    std::unique_ptr<Stage> stage_;
    float effort_ = 0;
    float effort_done_ = 0;
};

Baker::Baker(Context& context, Scene scene, const BakeOptions& options, ParallelFor threads)
    : job_(std::make_unique<Job>(context, std::move(scene), options, std::move(threads))) {}
Baker::Baker(Baker&&) noexcept = default;
Baker& Baker::operator=(Baker&&) noexcept = default;
Baker::~Baker() = default;

bool Baker::advance() { return job_->advance(); }
float Baker::progress() const { return job_->progress(); }
std::string_view Baker::activity() const { return job_->activity(); }
Scene Baker::preview() { return job_->preview(); }
BakeResult Baker::finish() && { return job_->finish(); }

BakeResult bake(Context& context, Scene scene, const BakeOptions& options) {
    return Baker{context, std::move(scene), options}.finish();
}

}  // namespace sconce

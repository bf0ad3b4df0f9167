#include "bake/grid/grid_stage.hpp"

#include "bake/grid/grid_bake.hpp"

namespace sconce::baking {
namespace {

class GridStage final : public Stage {
public:
    GridStage(Context& context, const trace::TracedScene& traced, std::vector<ProbeGrid> grids, GridOptions options)
        : context_(context), traced_(traced), grids_(std::move(grids)), options_(std::move(options)) {}

    bool advance() override {
        if (next_ == grids_.size()) return false;
        if (grids_[next_].cells.empty()) {
            if (!bake_) bake_.emplace(context_, traced_, grids_[next_], options_);
            if (bake_->advance()) return true;
            grids_[next_] = bake_->grid();
            bake_.reset();
        }
        return ++next_ < grids_.size();
    }

    [[nodiscard]] float progress() const override {
        return grids_.empty() ? 1 : (float(next_) + (bake_ ? bake_->progress() : 0)) / float(grids_.size());
    }

    void store(Scene& scene) override {
        scene.probe_grids = grids_;
        if (bake_) scene.probe_grids[next_] = bake_->grid();
    }

private:
    Context& context_;
    const trace::TracedScene& traced_;
    std::vector<ProbeGrid> grids_;
    GridOptions options_;
    size_t next_ = 0;
    std::optional<GridBake> bake_;
};

}  // namespace

std::unique_ptr<Stage> probe_grid_stage(Context& context, std::vector<ProbeGrid> grids,
                                        const trace::TracedScene& traced, GridOptions options) {
    return std::make_unique<GridStage>(context, traced, std::move(grids), std::move(options));
}

}  // namespace sconce::baking

namespace sconce {

void capture_probe_grids(Context& context, Scene& scene) {
    check_probe_grids(scene.probe_grids);
    if (std::ranges::none_of(scene.probe_grids, [](const ProbeGrid& grid) { return grid.cells.empty(); })) return;
    std::vector<std::string> notices;
    trace::TracedScene traced{context, scene, {.for_baking = true}, notices};
    traced.cache_lightmaps(scene);
    baking::GridStage stage{context, traced, scene.probe_grids, {}};
    while (stage.advance()) continue;
    stage.store(scene);
}

}  // namespace sconce

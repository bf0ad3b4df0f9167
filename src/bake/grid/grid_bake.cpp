#include "bake/grid/grid_bake.hpp"

#include "bake/grid/ringing.hpp"

namespace sconce::baking {

GridBake::GridBake(Context& context, const trace::TracedScene& traced, ProbeGrid placed, GridOptions options)
    : context_(context),
      traced_(traced),
      grid_(std::move(placed)),
      options_(std::move(options)),
      survey_(std::in_place, context, traced, grid_) {}

bool GridBake::advance() {
    if (step_ == Step::survey && !survey_->advance()) {
        layout_.emplace(std::move(*survey_).finish(), grid_.size);
        survey_.reset();
        step_ = Step::layout;
    } else if (step_ == Step::layout && !layout_->advance(options_.threads)) {
        start_capture();
        step_ = Step::first_paths;
    } else if (step_ == Step::first_paths && !capture_->advance()) {
        const std::vector<uint32_t> paths =
            share_paths(capture_->estimates(), neighbors_, importances_, options_.mean_paths);
        for (size_t probe = 0; probe < paths.size(); ++probe) capture_->order(probe, paths[probe]);
        step_ = Step::more_paths;
    } else if (step_ == Step::more_paths && !capture_->advance()) {
        step_ = Step::done;
    }
    return step_ != Step::done;
}

void GridBake::start_capture() {
    for (const PlacedProbe& probe : layout_->finish(grid_)) {
        positions_.push_back(probe.position);
        importances_.push_back(probe.importance);
    }
    layout_.reset();
    neighbors_ = find_neighbors(grid_, positions_.size());
    capture_.emplace(context_, traced_, positions_);
    for (size_t probe = 0; probe < positions_.size(); ++probe) capture_->order(probe, Capture::paths_a_batch);
}

float GridBake::progress() const {
    constexpr float surveyed = 0.1f, first_traced = 0.2f;
    if (step_ == Step::survey) return surveyed * survey_->progress();
    if (step_ == Step::layout) return surveyed;
    if (step_ == Step::first_paths) return glm::mix(surveyed, first_traced, capture_->progress());
    return glm::mix(first_traced, 1.0f, capture_->progress());
}

ProbeGrid GridBake::grid() const {
    if (step_ < Step::more_paths) return {.name = grid_.name, .to_world = grid_.to_world, .size = grid_.size};
    ProbeGrid grid = grid_;
    const std::vector<ProbeEstimate> estimates = capture_->estimates();
    grid.probes.resize(estimates.size());
    options_.threads(estimates.size(),
                     [&](size_t i) { grid.probes[i] = without_ringing(smoothed(estimates, neighbors_, uint32_t(i))); });
    fill_solid_cells(grid);
    return grid;
}

}  // namespace sconce::baking

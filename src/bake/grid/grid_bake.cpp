#include "bake/grid/grid_bake.hpp"

#include "bake/grid/ringing.hpp"

namespace sconce::baking {

GridBake::GridBake(Context& context, const trace::TracedScene& traced, ProbeGrid placed, ParallelFor threads)
    : context_(context),
      traced_(traced),
      grid_(std::move(placed)),
      threads_(std::move(threads)),
      survey_(std::in_place, context, traced, grid_) {}

bool GridBake::advance() {
    if (step_ == Step::survey && !survey_->advance()) {
        layout_.emplace(std::move(*survey_).finish(), grid_.size);
        survey_.reset();
        step_ = Step::layout;
    } else if (step_ == Step::layout && !layout_->advance(threads_)) {
        start_capture();
        step_ = Step::first_paths;
    } else if (step_ == Step::first_paths && !capture_->advance()) {
        const std::vector<uint32_t> paths = share_paths(capture_->estimates(), neighbors_);
        for (size_t probe = 0; probe < paths.size(); ++probe) capture_->order(probe, paths[probe]);
        step_ = Step::more_paths;
    } else if (step_ == Step::more_paths && !capture_->advance()) {
        step_ = Step::done;
    }
    return step_ != Step::done;
}

void GridBake::start_capture() {
    const glm::dmat4 to_world = Lattice::to_world(grid_);
    for (const glm::vec3 place : layout_->finish(grid_)) positions_.emplace_back(to_world * glm::dvec4{place, 1});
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
    grid.probes = smoothed(capture_->estimates(), neighbors_);
    threads_(grid.probes.size(), [&](size_t i) { grid.probes[i] = without_ringing(grid.probes[i]); });
    fill_solid_cells(grid);
    return grid;
}

}  // namespace sconce::baking

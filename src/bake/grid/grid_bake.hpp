// Bakes one probe grid in short slices: finds the walls, cuts the cells, traces the probes and tidies their light.
#pragma once

#include "bake/grid/grid_stage.hpp"
#include "bake/grid/layout.hpp"
#include "bake/grid/neighbors.hpp"
#include "bake/grid/survey.hpp"

namespace sconce::baking {

class GridBake {
public:
    /// Any data that `placed` has is replaced.
    GridBake(Context& context, const trace::TracedScene& traced, ProbeGrid placed, GridOptions options = {});

    /// Works for a few hundredths of a second, and returns whether work remains.
    bool advance();
    /// Rises from 0 to 1.
    [[nodiscard]] float progress() const;
    /// With the light found so far; without data until every probe has some.
    [[nodiscard]] ProbeGrid grid() const;
    /// Where in the world each probe is, once the cells are cut.
    [[nodiscard]] const std::vector<glm::dvec3>& positions() const { return positions_; }

private:
    enum class Step { survey, layout, first_paths, more_paths, done };

    void start_capture();

    Context& context_;
    const trace::TracedScene& traced_;
    ProbeGrid grid_;
    GridOptions options_;
    Step step_ = Step::survey;
    std::optional<Survey> survey_;
    std::optional<Layout> layout_;
    std::vector<glm::dvec3> positions_;
    std::vector<float> importances_;
    Neighbors neighbors_;
    std::optional<Capture> capture_;
};

}  // namespace sconce::baking

// Unwraps scenes at the defaults, and measures each atlas from its coordinates.
#include <sconce/unwrap.hpp>

#include <fmt/format.h>

#include "harness.hpp"
#include "stage.hpp"
#include "xatlas.hpp"

namespace sconce::harness {

void unwrap_scenes(measure::Run& run, const Options& options) {
    constexpr uint32_t padding = 2;
    for (const std::filesystem::path& path : measure::find_scenes(options.scene)) {
        const std::string name = "unwrap/" + measure::scene_name(path);
        if (!run.wants(name)) continue;
        Scene scene = measure::open_scene(path);
        unwrap(scene, {.padding = padding}, ExistingCoordinates::replace);
        const AtlasInspection found = inspect_atlas(scene, padding);

        measure::Result covered{name + "/covered", 100 * found.utilization, "%"};
        measure::Result charts{name + "/charts", static_cast<double>(found.charts), "charts"};
        if (const measure::XatlasResult* peer = measure::xatlas_on(measure::scene_name(path))) {
            covered.note =
                fmt::format("xatlas {}; at least {:.1f}", peer->percent_covered, 1.15 * peer->percent_covered);
            charts.at_most = 1.25 * peer->charts;
            charts.note = fmt::format("xatlas {}", peer->charts);
        }
        run.add(covered);
        run.add(charts);
        run.add({name + "/stretch", found.stretch, "L2", 1.05});
        run.add({name + "/overlaps", found.overlaps ? 1.0 : 0.0, "flag", 0});
        run.add({name + "/crowded", 100 * found.crowded, "%", 0});
    }
}

}  // namespace sconce::harness

#include "atlas_options.hpp"

#include <fmt/format.h>

namespace sconce::cli {

void declare_atlas(Arguments& arguments, UnwrapOptions& options) {
    arguments.number("--atlas", options.atlas, 16, 16384, "A page's side in texels (1024, or what the density needs)");
    arguments.number("--texels-per-metre", options.texels_per_metre, 1e-6f, 1e9f,
                     "The density (the highest that fits)");
    arguments.number("--padding", options.padding, 0, 64, "Texels around each chart (2)");
}

void check_atlas(const UnwrapOptions& options) {
    if (options.atlas && options.padding > *options.atlas / 8)
        throw UsageError{"--padding must be at most an eighth of --atlas"};
}

void report_atlas(const SceneAtlas& atlas, Report& report) {
    report.set("charts", uint64_t{atlas.charts});
    report.set("pages", atlas.pages);
    report.set("utilization", atlas.utilization);
    report.set("texcoord", atlas.texcoord);
    report.set("atlas", atlas.size);
    report.set("texels_per_metre", atlas.texels_per_metre);
    report.set("kept", atlas.kept);
    if (atlas.pages == 0) return;
    report.line(fmt::format("{} TEXCOORD_{}: {} on {} of {} texels, {:.1f}% covered, {:.4g} texels per metre",
                            atlas.kept ? "Kept" : "Made", atlas.texcoord, counted(atlas.charts, "chart"),
                            counted(atlas.pages, "page"), atlas.size, 100 * atlas.utilization, atlas.texels_per_metre));
}

}  // namespace sconce::cli

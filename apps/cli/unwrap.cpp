#include <sconce/unwrap.hpp>

#include <fmt/format.h>

#include "command.hpp"

namespace sconce::cli {
namespace {

class Unwrap : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.path("SCENE", input_, "A .gltf or .glb file").required();
        arguments.path("-o,--output", output_, "The same, with lightmap coordinates").required();
        arguments.number("--atlas", options_.atlas, 16, 16384,
                         "A page's side in texels (1024, or what the density needs)");
        arguments.number("--texels-per-metre", options_.texels_per_metre, 1e-6f, 1e9f,
                         "The density (the highest that fits)");
        arguments.number("--padding", options_.padding, 0, 64, "Texels around each chart (2)");
        arguments.flag("--replace", replace_, "Make new coordinates even if the file has good ones");
        arguments.examples({
            "sconce unwrap room.glb -o unwrapped.glb --atlas 2048",
            "sconce unwrap room.glb -o unwrapped.glb --texels-per-metre 20",
            "sconce render unwrapped.glb -o density.png --view texel-density",
        });
    }

    void run(const CommonOptions& common, Report& report) override {
        check_gltf_output(output_);
        if (options_.atlas && options_.padding > *options_.atlas / 8)
            throw UsageError{"--padding must be at most an eighth of --atlas"};
        Document document{input_, common.open};
        Scene scene = document.scene({.images = false, .complete_vertices = false});
        const SceneAtlas atlas = report.timed([&] { return unwrap_with_progress(scene); });
        for (const std::string& text : atlas.notices) notice(text);
        if (atlas.charts == 0) notice("the scene has no triangles to put in an atlas");
        if (!atlas.kept) {
            document.remove_lightmaps();
            document.change_meshes(atlas.changes);
            document.set_atlas(scene);
        }
        document.save(output_);

        report.set("output", output_.string());
        report.set("charts", uint64_t{atlas.charts});
        report.set("pages", atlas.pages);
        report.set("utilization", atlas.utilization);
        report.set("texcoord", atlas.texcoord);
        report.set("atlas", atlas.size);
        report.set("texels_per_metre", atlas.texels_per_metre);
        report.set("kept", atlas.kept);
        report.line(fmt::format(
            "{} TEXCOORD_{}: {} chart{} on {} page{} of {} texels, {:.1f}% covered, {:.4g} texels per metre",
            atlas.kept ? "Kept" : "Made", atlas.texcoord, atlas.charts, atlas.charts == 1 ? "" : "s", atlas.pages,
            atlas.pages == 1 ? "" : "s", atlas.size, 100 * atlas.utilization, atlas.texels_per_metre));
        report.line("Wrote " + output_.string());
    }

private:
    SceneAtlas unwrap_with_progress(Scene& scene) const {
        SceneUnwrapper job{scene, options_,
                           replace_ ? ExistingCoordinates::replace : ExistingCoordinates::keep_if_good};
        Progress progress{"Unwrapping"};
        while (job.advance(std::chrono::milliseconds{100})) progress.set(job.progress());
        return std::move(job).finish();
    }

    std::filesystem::path input_;
    std::filesystem::path output_;
    UnwrapOptions options_;
    bool replace_ = false;
};

}  // namespace

std::unique_ptr<Command> make_unwrap() { return std::make_unique<Unwrap>(); }

}  // namespace sconce::cli

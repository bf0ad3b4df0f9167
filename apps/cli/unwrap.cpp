#include "atlas_options.hpp"
#include "command.hpp"

namespace sconce::cli {
namespace {

class Unwrap : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.path("SCENE", input_, "A .gltf or .glb file").required();
        arguments.path("-o,--output", output_, "The same, with lightmap coordinates").required();
        declare_atlas(arguments, options_);
        arguments.flag("--replace", replace_, "Make new coordinates even if the file has good ones");
        arguments.examples({
            "sconce unwrap room.glb -o unwrapped.glb --atlas 2048",
            "sconce unwrap room.glb -o unwrapped.glb --texels-per-metre 20",
            "sconce render unwrapped.glb -o density.png --view texel-density",
        });
    }

    void run(const CommonOptions& common, Report& report) override {
        check_gltf_output(output_);
        check_atlas(options_);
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
        report_atlas(atlas, report);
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

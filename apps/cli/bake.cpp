#include <sconce/bake.hpp>
#include <sconce/interior.hpp>

#include <fmt/format.h>

#include <future>

#include "atlas_options.hpp"
#include "command.hpp"
#include "view_options.hpp"

namespace sconce::cli {
namespace {

class Bake : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.path("SCENE", input_, "A .gltf or .glb file (the built-in interior)");
        arguments.path("-o,--output", output_, "The same, with its light").required();
        declare_atlas(arguments, options_.atlas);
        declare_light(arguments);
        declare_solving(arguments);
        declare_storage(arguments);
        arguments.examples({
            "sconce bake room.glb -o lit.glb",
            "sconce bake sponza.gltf -o lit.glb --atlas 2048 --env sky.hdr --sun 1,4,1,100000 --directional",
            "sconce bake room.glb -o lit.glb --format exr --lightmaps pages --without probe-grid,reflection-probes",
        });
    }

    void run(const CommonOptions& common, Report& report) override {
        check_gltf_output(output_);
        check_atlas(options_.atlas);
        if (!options_.lightmaps && !loose_folder_.empty())
            throw UsageError{"--lightmaps cannot go with --without lightmap"};

        // A driver takes about as long to start as a large scene does to load.
        auto opening = std::async(std::launch::async, [&] { return open_device(common, report); });
        Document document = input_.empty() ? Document{interior_scene()} : Document{input_, common.open};
        Scene scene = document.scene({.complete_vertices = false, .baked_light = false});
        options_.environment = lights_.load_environment();
        options_.sun = lights_.sun();
        check_writable(output_);
        const Device device = opening.get();

        const BakeResult result = report.timed([&] { return bake_with_progress(device.context(), std::move(scene)); });
        for (const std::string& text : result.notices) notice(text);
        document.store_bake(result.scene, result.atlas.changes, storage_);
        // The output comes last, since it may be the input.
        std::vector<std::filesystem::path> files;
        if (!loose_folder_.empty()) files = document.save_lightmaps(loose_folder_);
        std::ranges::move(document.save(output_), std::inserter(files, files.begin()));
        describe(result, files, report);
    }

private:
    void declare_light(Arguments& arguments) {
        lights_.declare(arguments);
        arguments.choice<LightMode>(
            "--lights", options_.lights,
            {{"auto", LightMode::automatic}, {"baked", LightMode::baked}, {"indirect", LightMode::indirect}},
            "Bake lights whole, or only their bounces (auto: the bounces of the strongest few)");
        arguments.number("--light-scale", options_.light_scale, 0.0f, 1e12f,
                         "Multiply the scene's punctual lights (1)");
    }

    void declare_solving(Arguments& arguments) {
        arguments.number("--samples", options_.samples, 1, 1 << 20, "Paths for each texel (as many as it needs)");
        arguments.choice<LightmapSolver>("--solver", options_.solver,
                                         {{"radiosity", radiosity_solver()}, {"path", path_solver()}},
                                         "How texels find their light (radiosity)");
        arguments.flag("--directional", options_.directional, "Also bake the light's direction, for normal maps");
        arguments.option("--without", "LIST", "Leave out: lightmap, probe-grid, reflection-probes, denoise",
                         [this](const std::string& list) { leave_out(list); });
    }

    void declare_storage(Arguments& arguments) {
        arguments.choice<ImageFormat>(
            "--format", storage_.format,
            {{"ultrahdr", ImageFormat::jpeg}, {"jxl", ImageFormat::jpeg_xl}, {"exr", ImageFormat::exr}},
            "Of baked images (ultrahdr)");
        arguments.choice<bool>("--probes", storage_.probe_data, {{"data", true}, {"placements", false}},
                               "Store probes' light, or only where to capture it on loading (data)");
        arguments.path("--lightmaps", loose_folder_, "Also write the pages and an index into this folder");
    }

    void leave_out(const std::string& list) {
        const std::array parts{&options_.lightmaps, &options_.probe_grid, &options_.reflection_probes,
                               &options_.denoise};
        for (const std::string& name : split_list(list))
            *parts[parse_choice(name, {"lightmap", "probe-grid", "reflection-probes", "denoise"})] = false;
    }

    BakeResult bake_with_progress(Context& context, Scene scene) const {
        Baker baker{context, std::move(scene), options_};
        Progress progress{"Baking"};
        while (baker.advance()) progress.set(baker.progress(), baker.activity());
        return std::move(baker).finish();
    }

    void describe(const BakeResult& result, const std::vector<std::filesystem::path>& files, Report& report) const {
        report.set("output", output_.string());
        report.set("files", std::vector<std::string>(files.begin(), files.end()));
        report_atlas(result.atlas, report);
        report.set("probe_grids", result.scene.probe_grids.size());
        report.set("reflection_probes", result.scene.reflection_probes.size());
        report.line(fmt::format("Baked {}, {} and {} in {:.1f} s",
                                counted(options_.lightmaps ? result.atlas.pages : 0, "lightmap page"),
                                counted(result.scene.probe_grids.size(), "probe grid"),
                                counted(result.scene.reflection_probes.size(), "reflection probe"), report.seconds()));
        report.line("Wrote " + output_.string() + (loose_folder_.empty() ? "" : " and " + loose_folder_.string()));
    }

    std::filesystem::path input_;
    std::filesystem::path output_;
    std::filesystem::path loose_folder_;
    LightOptions lights_;
    BakeOptions options_;
    StoreOptions storage_;
};

}  // namespace

std::unique_ptr<Command> make_bake() { return std::make_unique<Bake>(); }

}  // namespace sconce::cli

#include <sconce/interior.hpp>
#include <sconce/reference.hpp>
#include <sconce/reflection_capture.hpp>
#include <sconce/resolution_controller.hpp>
#include <sconce/unwrap.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "camera.hpp"
#include "command.hpp"
#include "frame_times.hpp"
#include "view_options.hpp"

namespace sconce::cli {
namespace {

constexpr std::array missing_features{"ao", "ssr", "ssgi"};
constexpr const char* density_view = "texel-density";
constexpr uint32_t frames_to_find_a_size = 64;

void report_times(const FrameTimes& times, Report& report) {
    if (times.empty()) return;
    report.line("GPU time of a frame, in ms (median):");
    for (const auto& [label, milliseconds] : times.passes()) {
        report.set("passes", label, milliseconds);
        report.line(fmt::format("  {:<28}{:>10.3f}", label, milliseconds));
    }
    report.set("frame_ms", times.total());
    report.line(fmt::format("  {:<28}{:>10.3f}", "whole frame", times.total()));
}

class Render : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.path("SCENE", scene_, "A .gltf or .glb file (the built-in interior)");
        arguments.path("-o,--output", output_, "The picture; .exr and .hdr hold linear radiance").required();
        arguments.size("--size", options_.output, "Of the picture (1280x720)");
        arguments.number("--frames", frames_, 1, 1'000'000, "How many to draw (until the picture settles)");
        arguments.number("--time", seconds_, 0.0, 1e9, "Where animations stand, in seconds (0)");
        camera_.declare(arguments);
        lights_.declare(arguments);
        declare_upscaling(arguments);
        declare_look(arguments);
        declare_features(arguments);
        arguments.examples({
            "sconce render -o interior.png --camera dining",
            "sconce render sponza.gltf -o 4k.png --size 3840x2160 --quality performance --sun 1,4,1,100000",
            "sconce render room.glb -o radiance.exr --eye 2,1.6,3 --target 0,1,0 --env studio.hdr",
            "sconce render room.glb -o truth.exr --size 640x360 --reference --samples 1024",
        });
    }

    void run(const CommonOptions& common, Report& report) override {
        check_image_output(output_);
        const std::optional<LightTerm> term = reference_ ? std::optional{reference_term()} : std::nullopt;
        Scene scene = scene_.empty() ? interior_scene() : load_scene(scene_, common.open);
        if (settings_.view == density_view) show_density(scene);
        const Camera camera = camera_of(camera_.viewpoint(scene, seconds_, options_.output), options_.output);
        options_.environment = lights_.load_environment();
        options_.sun = lights_.sun();
        options_.max_input = input_size(options_.output, quality_);

        const Device device = open_device(common, report);
        report.set("output", output_.string());
        report.set("size", to_string(options_.output));
        const std::string effort = term ? trace(device.context(), scene, camera, *term, report)
                                        : rasterize(device.context(), scene, camera, report);
        report.line(fmt::format("Wrote {} ({}{}, {:.1f} s)", output_.string(), to_string(options_.output), effort,
                                report.seconds()));
    }

private:
    [[nodiscard]] bool writes_radiance() const {
        const auto format = image_format_of(output_);
        return format == ImageFormat::exr || format == ImageFormat::radiance;
    }

    /// Writes the picture, and returns words for what that took. So does `trace`.
    std::string rasterize(Context& context, Scene& scene, const Camera& camera, Report& report) const {
        // For a file that has only the probes' placements.
        if (settings_.features.probe_grid) capture_probe_grids(context, scene);
        if (settings_.features.reflection_probes) capture_reflection_probes(context, scene);
        Renderer renderer{context, scene, options_};
        for (const std::string& text : renderer.notices()) notice(text);
        renderer.settings() = settings_;
        const uint32_t frames =
            frames_.value_or(renderer.settle_frames() + (target_milliseconds_ ? frames_to_find_a_size : 0));
        report_times(report.timed([&] { return draw(context, renderer, camera, frames); }), report);
        write_image(output_, writes_radiance() ? renderer.read_radiance() : renderer.read_picture());

        const Size input = renderer.targets().color.size();
        report.set("input_size", to_string(input));
        report.set("frames", frames);
        return (input == options_.output ? "" : " from " + to_string(input)) + ", " + counted(frames, "frame");
    }

    [[nodiscard]] LightTerm reference_term() const {
        if (settings_.view == "picture") return LightTerm::all;
        if (settings_.view == "diffuse") return LightTerm::diffuse;
        if (settings_.view == "specular") return LightTerm::specular;
        if (settings_.view == "emissive") return LightTerm::emissive;
        throw UsageError{"--reference has the views picture, diffuse, specular and emissive"};
    }

    std::string trace(Context& context, const Scene& scene, const Camera& camera, LightTerm term,
                      Report& report) const {
        check_writable(output_);
        const Image radiance = report.timed([&] {
            ReferenceRenderer tracer{context,
                                     scene,
                                     {.size = options_.output,
                                      .camera = camera,
                                      .samples = samples_,
                                      .time_seconds = seconds_,
                                      .environment = options_.environment,
                                      .sun = options_.sun,
                                      .seed = seed_}};
            for (const std::string& text : tracer.notices()) notice(text);
            Progress progress{"Tracing"};
            while (tracer.advance()) progress.set(tracer.progress());
            return tracer.read(term);
        });
        write_image(output_, writes_radiance() ? radiance : tone_mapped(context, radiance, settings_));
        report.set("samples", samples_);
        return ", " + counted(samples_, "sample");
    }

    void show_density(Scene& scene) {
        if (!unwrap(scene).kept) notice("the scene has no atlas, so this is the one that sconce unwrap would make");
        show_texel_density(scene);
        settings_.view = "picture";
        settings_.exposure = 1;
    }

    void declare_upscaling(Arguments& arguments) {
        arguments.choice<Quality>("--quality", quality_,
                                  {{"native", Quality::native},
                                   {"quality", Quality::quality},
                                   {"balanced", Quality::balanced},
                                   {"performance", Quality::performance},
                                   {"ultra-performance", Quality::ultra_performance}},
                                  "Draw at 1 (the default), 1/1.5, 1/1.7, 1/2 or 1/3 of the size");
        arguments.choice<Upscaler>(
            "--upscaler", options_.upscaler,
            {{"temporal", Upscaler::temporal}, {"spatial", Upscaler::spatial}, {"bilinear", Upscaler::bilinear}},
            "How to reach the size (temporal)");
        arguments.number("--sharpness", settings_.sharpness, 0.0f, 1.0f, "From 0 (the default) to 1");
        arguments.number("--target-ms", target_milliseconds_, 0.001f, 1e6f,
                         "Draw smaller, down to 1/3, to fit this GPU time a frame");
        arguments.flag("--upscale-before-post", options_.upscale_before_post,
                       "Run a spatial or bilinear upscaler before tone mapping");
        arguments.flag("--half-size-transparents", options_.half_size_transparents,
                       "Shade blended surfaces at half size, with 540 rows at least");
    }

    void declare_look(Arguments& arguments) {
        arguments.choice<ToneMapping>("--tone-mapping", settings_.tone_mapping,
                                      {{"neutral", ToneMapping::neutral},
                                       {"agx", ToneMapping::agx},
                                       {"aces", ToneMapping::aces},
                                       {"none", ToneMapping::none}},
                                      "The curve for display (neutral)");
        arguments.number("--exposure", settings_.exposure, 1e-12f, 1e12f, "Scale radiance by this (the eye adapts)");
        std::vector<std::string> views = render_views();
        views.emplace_back(density_view);
        arguments.option("--view", "NAME", fmt::format("What to show: {}", fmt::join(views, ", ")),
                         [this, views](const std::string& text) { settings_.view = views[parse_choice(text, views)]; });
        arguments.option("--texture-budget", "MIB", "Shrink material textures to fit (1024)",
                         [this](const std::string& text) {
                             options_.texture_budget_bytes = size_t(parse_number(text, 1, 1 << 20, true)) << 20;
                         });
    }

    void declare_features(Arguments& arguments) {
        arguments.option("--with", "LIST", "Switch on: shadows, lightmap, probe-grid, reflection-probes (all are on)",
                         [this](const std::string& list) { switch_features(list, true); });
        arguments.option("--without", "LIST", "Switch off the same",
                         [this](const std::string& list) { switch_features(list, false); });
        const Option reference = arguments.flag("--reference", reference_, "Path trace the picture");
        arguments.number("--samples", samples_, 1, 1 << 24, "Paths for each pixel of --reference (256)")
            .needs(reference);
        arguments.number("--seed", seed_, 0, 1 << 30, "Picks the noise of --reference (0)").needs(reference);
    }

    void switch_features(const std::string& list, bool enabled) {
        for (const std::string& name : split_list(list)) {
            if (std::ranges::find(missing_features, name) != missing_features.end()) {
                if (enabled) throw UsageError{"this version has no " + name};
                continue;
            }
            try {
                settings_.features.set(name, enabled);
            } catch (const Error& error) {
                throw UsageError{error.what()};
            }
        }
    }

    FrameTimes draw(Context& context, Renderer& renderer, const Camera& camera, uint32_t frames) const {
        std::optional<ResolutionController> controller;
        if (target_milliseconds_) {
            if (!wgpuDeviceHasFeature(context.device(), WGPUFeatureName_TimestampQuery))
                throw Error{"--target-ms needs an adapter with timestamp queries"};
            const float room = 3.0f * float(options_.max_input.width) / float(options_.output.width);
            controller.emplace(
                ResolutionControllerOptions{options_.max_input, *target_milliseconds_, 1, std::max(room, 1.0f)});
        }
        gpu::Timer timer{context};
        FrameTimes times;
        Progress progress{"Rendering"};
        for (uint32_t i = 0; i < frames; ++i) {
            const Size input = controller ? controller->input_size() : options_.max_input;
            renderer.draw({.camera = camera, .time_seconds = seconds_, .input = input});
            const double milliseconds = times.add(timer.collect());
            if (controller) controller->report(input, float(milliseconds));
            progress.set(double(i + 1) / frames);
        }
        return times;
    }

    std::filesystem::path scene_;
    std::filesystem::path output_;
    std::optional<uint32_t> frames_;
    double seconds_ = 0;
    CameraOptions camera_;
    LightOptions lights_;
    Quality quality_ = Quality::native;
    std::optional<float> target_milliseconds_;
    RendererOptions options_{.output = {1280, 720}};
    RenderSettings settings_;
    bool reference_ = false;
    uint32_t samples_ = ReferenceOptions{}.samples;
    uint32_t seed_ = 0;
};

}  // namespace

std::unique_ptr<Command> make_render() { return std::make_unique<Render>(); }

}  // namespace sconce::cli

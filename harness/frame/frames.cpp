// Bakes scenes at the defaults, renders them, and compares each whole picture with a path-traced one.
#include <sconce/bake.hpp>
#include <sconce/io.hpp>
#include <sconce/reference.hpp>

#include <fmt/format.h>

#include "frame/floors.hpp"
#include "harness.hpp"
#include "setting.hpp"
#include "stage.hpp"

namespace sconce::harness {
namespace {

namespace fs = std::filesystem;

constexpr Size size{640, 360};

struct Term {
    const char* view;
    LightTerm light;
    const char* suffix;
    std::optional<double> target;
};
constexpr Term terms[] = {{"picture", LightTerm::all, "", 10},
                          {"diffuse", LightTerm::diffuse, "/diffuse"},
                          {"specular", LightTerm::specular, "/specular"}};

/// One for each of `terms`, from `options.references` if they are there.
std::vector<Image> references(Context& context, const Scene& scene, const measure::Setting& setting,
                              const std::string& name, const Options& options) {
    const auto path = [&](const Term& term) {
        return options.references / fmt::format("{}-{}-{}.exr", name, options.samples, term.view);
    };
    std::vector<Image> images;
    if (!options.references.empty() &&
        std::ranges::all_of(terms, [&](const Term& term) { return exists(path(term)); })) {
        for (const Term& term : terms) images.push_back(read_image(path(term)));
        return images;
    }
    ReferenceRenderer tracer{
        context,
        scene,
        {.size = size, .camera = setting.camera, .samples = options.samples, .environment = setting.environment}};
    while (tracer.advance()) {
    }
    for (const Term& term : terms) {
        images.push_back(tracer.read(term.light));
        if (!options.references.empty()) write_image(path(term), images.back());
    }
    return images;
}

/// Ours above the reference, under one exposure.
Image stacked(Context& context, const Image& ours, const Image& reference) {
    Image both = ours;
    both.size.height += reference.size.height;
    both.pixels.insert(both.pixels.end(), reference.pixels.begin(), reference.pixels.end());
    return tone_mapped(context, both);
}

}  // namespace

void frames(measure::Run& run, const Options& options) {
    for (const fs::path& path : measure::find_scenes(options.scene)) {
        const std::string name = measure::scene_name(path);
        if (!run.wants("frame/" + name)) continue;
        Context& context = run.context();
        const Scene scene = measure::open_scene(path);
        const measure::Setting setting = measure::setting_of(path, scene, size);
        const std::vector<Image> wanted = references(context, scene, setting, name, options);

        const Scene baked = bake(context, scene, {.environment = setting.environment}).scene;
        Renderer renderer{context, baked, {.output = size}};
        const auto draw = [&] {
            for (uint32_t frame = 0; frame < renderer.settle_frames(); ++frame)
                renderer.draw({.camera = setting.camera});
            return renderer.read_radiance();
        };
        for (size_t i = 0; i < wanted.size(); ++i) {
            renderer.settings().view = terms[i].view;
            const Image ours = draw();
            run.add({"frame/" + name + terms[i].suffix, 100 * relative_error(ours, wanted[i]), "%", terms[i].target});
            if (options.pictures.empty()) continue;
            write_image(options.pictures / fmt::format("frame-{}-{}.png", name, terms[i].view),
                        stacked(context, ours, wanted[i]));
        }
        renderer.settings().view = terms[0].view;
        score_floors(run, "frame/" + name, renderer, draw, wanted[0]);
    }
}

}  // namespace sconce::harness

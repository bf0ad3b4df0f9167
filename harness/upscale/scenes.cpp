// Scores the temporal upscaler on the renderer's own frames, under one kind of motion at a time.
#include <sconce/io.hpp>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "download.hpp"
#include "gpu/commands.hpp"
#include "overlap.hpp"
#include "report.hpp"
#include "scout.hpp"
#include "stage.hpp"
#include "upscale/score.hpp"
#include "upscale/supersampler.hpp"

namespace sconce::harness {
namespace {

using measure::Motion;
using measure::Shot;

struct Ratio {
    const char* name;
    Quality quality;
};

constexpr std::array ratios{Ratio{"1x", Quality::native}, Ratio{"1.5x", Quality::quality},
                            Ratio{"2x", Quality::performance}, Ratio{"3x", Quality::ultra_performance}};
constexpr size_t most_reference_bytes = size_t{8} << 30;

/// By frame. All ratios share them.
using References = std::vector<std::optional<Image>>;

/// Every eighth frame and the last eight.
bool is_scored(size_t index, size_t frames) {
    return index >= Scorer::first_frame && (index % 8 == 0 || index + 8 >= frames);
}

bool needs_reference(size_t index, const Options& options) {
    return !options.exports.empty() || is_scored(index, options.frames);
}

void check_size(const Options& options) {
    const Size least = measure::scouting_size;
    if (options.size.width < least.width || options.size.height < least.height) {
        throw cli::UsageError{"--size must be at least " + to_string(least)};
    }
    size_t bytes = 0;
    for (size_t i = 0; i < options.frames; ++i)
        bytes += needs_reference(i, options) * options.size.area() * sizeof(glm::vec4);
    if (bytes > most_reference_bytes)
        throw cli::UsageError{"a shot's references would take over 8 GiB: lower --size or --frames"};
}

References render_references(Context& context, Renderer& renderer, const Shot& shot, const Options& options) {
    Supersampler supersampler{context, options.size, options.samples};
    cli::Progress progress{"References"};
    References references(options.frames);
    const Image* latest = nullptr;
    for (size_t i = 0; i < references.size(); ++i) {
        if (!needs_reference(i, options)) continue;
        references[i] = shot.is_still() && latest ? *latest : supersampler.render(renderer, shot.frame(i));
        latest = &*references[i];
        progress.set(double(i + 1) / options.frames);
    }
    return references;
}

SequenceFrame read_frame(Renderer& renderer, const std::optional<Image>& reference) {
    const RenderTargets& targets = renderer.targets();
    return {.jitter = {targets.jitter.x, targets.jitter.y},
            .view = glm::make_mat4(targets.camera.view.values.data()),
            .projection = glm::make_mat4(targets.camera.projection.values.data()),
            .color = renderer.read(RenderBuffer::color),
            .depth = renderer.read(RenderBuffer::depth),
            .motion = renderer.read(RenderBuffer::motion),
            .reactive = renderer.read(RenderBuffer::reactive),
            .reference = reference};
}

/// Draws and upscales the shot, and writes it to `folder` unless that is empty.
Scorer film(Context& context, Renderer& renderer, const Shot& shot, Quality quality, const References& references,
            const std::filesystem::path& folder) {
    const Size size = references.back()->size, input = input_size(size, quality);
    TemporalUpscaler upscaler{context, {.output = size, .max_input = input}};
    const gpu::Texture output = gpu::create_texture(context, {"output", size, WGPUTextureFormat_RGBA16Float});
    std::optional<SequenceWriter> writer;
    if (!folder.empty()) writer.emplace(folder / "sequence.json", input, size);
    cli::Background writing{1};

    Scorer scorer;
    renderer.reset_history();
    for (size_t i = 0; i < references.size(); ++i) {
        RenderFrame frame = shot.frame(i);
        frame.input = input;
        frame.jitter = upscaler.begin_frame(input);
        frame.mip_bias = upscaler.mip_bias();
        gpu::submit(context, [&](WGPUCommandEncoder encoder) {
            renderer.encode(encoder, frame);
            upscaler.encode(encoder, measure::upscaler_inputs(renderer.targets()), output);
        });
        if (writer) writing.run([&writer, recorded = read_frame(renderer, references[i])] { writer->add(recorded); });
        if (is_scored(i, references.size())) scorer.add(i, cli::download(context, output), *references[i]);
    }
    writing.finish();
    if (writer) writer->finish();
    return scorer;
}

void score_scene(measure::Run& run, const Options& options, const std::filesystem::path& path, Scoreboard& board) {
    const std::string scene = measure::scene_name(path);
    std::optional<measure::Stage> stage;
    for (size_t index = 0; index < measure::motion_names.size(); ++index) {
        const auto motion = Motion(index);
        const char* motion_name = measure::motion_names[index];
        const auto name = [&](Ratio ratio) { return fmt::format("upscale/{}/{}/{}", scene, motion_name, ratio.name); };
        const auto wanted = [&](Ratio ratio) { return run.wants(name(ratio)); };
        if (std::ranges::none_of(ratios, wanted)) continue;

        check_size(options);
        if (!stage) stage.emplace(run.context(), measure::open_scene(path), options.size, options.seed);
        if (motion == Motion::objects) stage->add_props();  // it is the last motion
        const Shot shot{stage->setup(), motion, options.size, options.frames, options.seed};
        const References references = render_references(run.context(), stage->renderer(), shot, options);
        for (const Ratio ratio : ratios) {
            if (!wanted(ratio)) continue;
            std::filesystem::path folder = options.exports;
            if (!folder.empty()) folder /= fmt::format("{}-{}-{}-{}", scene, options.seed, motion_name, ratio.name);
            board.add(name(ratio), fmt::format("upscale/mean/{}", ratio.name),
                      film(run.context(), stage->renderer(), shot, ratio.quality, references, folder));
        }
    }
}

}  // namespace

void upscale_scenes(measure::Run& run, const Options& options) {
    Scoreboard board{run, options};
    for (const std::filesystem::path& path : measure::find_scenes(options.scene))
        score_scene(run, options, path, board);
    board.finish();
}

}  // namespace sconce::harness

// Scores the temporal upscaler on recorded frames.
#include <fmt/format.h>

#include "overlap.hpp"
#include "playback.hpp"
#include "upscale/score.hpp"

namespace sconce::harness {
namespace {

Scorer play(Context& context, const SequenceReader& reader) {
    cli::SequenceUpscaler upscaler{context, reader.render_size(), reader.display_size()};
    Scorer scorer;
    const auto read = [&](size_t index) { return reader.read(index, index >= Scorer::first_frame); };
    cli::for_each_made_ahead(reader.frame_count(), read, [&](size_t index, SequenceFrame frame) {
        upscaler.add(frame);
        if (frame.reference) scorer.add(index, upscaler.result(), std::move(*frame.reference), frame.gain);
    });
    return scorer;
}

}  // namespace

void upscale_sequences(measure::Run& run, const Options& options) {
    Scoreboard board{run, options};
    for (const std::filesystem::path& path : measure::find_sequences(options.sequences)) {
        std::filesystem::path folder = path.parent_path().lexically_relative(options.sequences);
        if (folder == ".") folder = canonical(path.parent_path()).filename();
        const std::string name = "upscale/sequences/" + folder.generic_string();
        if (!run.wants(name)) continue;
        const SequenceReader reader{path};
        const double ratio = double(reader.display_size().width) / reader.render_size().width;
        try {
            board.add(name, fmt::format("upscale/sequences/mean/{:.2g}x", ratio), play(run.context(), reader));
        } catch (const Error& error) {
            throw Error{name + ": " + error.what()};
        }
    }
    board.finish();
}

}  // namespace sconce::harness

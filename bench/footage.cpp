#include "footage.hpp"

#include "gpu/commands.hpp"
#include "overlap.hpp"
#include "stage.hpp"

namespace sconce::bench {
namespace {

constexpr size_t most_frames = 32;  // far more than any cache holds

}  // namespace

const std::vector<cli::FrameTextures>& Footage::frames(Size input, Size output) {
    if (input == input_ && output == output_) return frames_;
    input_ = input;
    output_ = output;
    frames_.clear();
    const size_t count = std::min<size_t>(most_frames, options_.frames);
    options_.sequences.empty() ? film_interior(count) : read_sequence(count);
    return frames_;
}

void Footage::film_interior(size_t count) {
    measure::Stage stage{context_, measure::open_scene({}), input_, 0};
    stage.add_props();
    const measure::Shot shot{stage.setup(), measure::Motion::orbit, output_, uint32_t(count), 0};
    TemporalUpscaler upscaler{context_, {.output = output_, .max_input = input_}};  // for its jitter and mip bias
    for (size_t i = 0; i < count; ++i) {
        RenderFrame frame = shot.frame(i);
        frame.time_seconds = double(i) * frame.delta_seconds;
        frame.jitter = upscaler.begin_frame(input_);
        frame.mip_bias = upscaler.mip_bias();
        stage.renderer().draw(frame);
        frames_.emplace_back(context_, measure::upscaler_inputs(stage.renderer().targets()));
    }
}

void Footage::read_sequence(size_t count) {
    for (const std::filesystem::path& path : measure::find_sequences(options_.sequences)) {
        const SequenceReader reader{path};
        if (reader.render_size() != input_ || reader.display_size() != output_) continue;
        const auto read = [&](size_t index) { return reader.read(index); };
        cli::for_each_made_ahead(std::min(reader.frame_count(), count), read,
                                 [&](size_t /*index*/, SequenceFrame frame) {
                                     if (!frame.reactive)
                                         frame.reactive.emplace(input_);  // reading one is part of the job
                                     frames_.emplace_back(context_, input_).upload(frame);
                                     gpu::submit(context_, [](WGPUCommandEncoder) {});  // lets go of the staging memory
                                 });
        return;
    }
}

}  // namespace sconce::bench

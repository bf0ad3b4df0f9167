#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>

#include "io/files.hpp"
#include "io/json.hpp"

namespace sconce {
namespace fs = std::filesystem;
using io::Field;
using io::Json;

namespace {

constexpr size_t max_side = 32768;

/// One of a frame's images.
struct Layer {
    const char* name;
    Channels channels;
    bool required;
};

enum LayerIndex : size_t { color, depth, motion, reactive, reference, layer_count };

constexpr std::array<Layer, layer_count> layers{{
    {"color", Channels::color, true},
    {"depth", Channels::depth, true},
    {"motion", Channels::red_green, true},
    {"reactive", Channels::red, false},
    {"reference", Channels::color, false},
}};

struct Sizes {
    Size render;
    Size display;

    void check(size_t layer, const Image& image, const fs::path& file) const {
        const Size expected = layer == reference ? display : render;
        if (image.size == expected) return;
        throw Error{fmt::format("{}: is {}, but the sequence's {} size is {}", file.string(), to_string(image.size),
                                layer == reference ? "display" : "render", to_string(expected))};
    }
};

struct FrameEntry {
    SequenceFrame frame;  ///< without its images
    std::array<fs::path, layer_count> files;
};

Size read_size(const Field& field) {
    const auto side = [&](size_t axis) {
        const size_t value = field.at(axis).integer();
        if (value < 1 || value > max_side) field.at(axis).fail(fmt::format("must be from 1 to {}", max_side));
        return static_cast<uint32_t>(value);
    };
    if (field.size() != 2) field.fail("must be a width and a height");
    return {side(0), side(1)};
}

glm::mat4 read_invertible(const Field& field) {
    const auto matrix = field.numbers<glm::mat4>();
    if (glm::determinant(glm::dmat4{matrix}) == 0) field.fail("must be an invertible matrix");
    return matrix;
}

FrameEntry read_entry(const Field& field, const fs::path& path, const OpenOptions& options) {
    FrameEntry entry;
    SequenceFrame& frame = entry.frame;
    frame.jitter = field["jitter"].numbers<glm::vec2>();
    if (std::max(std::abs(frame.jitter.x), std::abs(frame.jitter.y)) > 0.5f) {
        field["jitter"].fail("must be within half a pixel");
    }
    frame.delta_seconds = field["delta_time"].number(frame.delta_seconds);
    if (frame.delta_seconds < 0) field["delta_time"].fail("must not be negative");
    frame.gain = field["gain"].positive(1);
    frame.view = read_invertible(field["view"]);
    frame.projection = read_invertible(field["projection"]);
    for (size_t i = 0; i < layer_count; ++i) {
        const Field name = field[layers[i].name];
        if (!name && !layers[i].required) continue;
        entry.files[i] = io::resolve_beside(path, name.text(), options);
        // Better now than after all the frames before it. References are read only on request.
        if (i != reference && !fs::exists(entry.files[i]))
            name.fail("names a file, but " + entry.files[i].string() + " is missing");
    }
    return entry;
}

std::vector<float> to_list(const glm::mat4& matrix) { return {glm::value_ptr(matrix), glm::value_ptr(matrix) + 16}; }

}  // namespace

bool is_sequence_path(const fs::path& path) { return io::lowercase_extension(path) == ".json"; }

struct SequenceReader::State {
    Sizes sizes;
    std::vector<FrameEntry> entries;
};

SequenceReader::SequenceReader(const fs::path& path, const OpenOptions& options) : state_{std::make_unique<State>()} {
    const Bytes bytes = read_file(path);
    io::blaming(path.string(), [&] {
        const Json json = io::parse_json(io::as_text(bytes));
        const Field root{json};
        state_->sizes = {read_size(root["render_size"]), read_size(root["display_size"])};
        if (const auto [render, display] = state_->sizes;
            render.width > display.width || render.height > display.height) {
            root["display_size"].fail("must be at least render_size");
        }
        if (root["frames"].size() == 0) root["frames"].fail("must list at least one frame");
        for (const Field& frame : root["frames"].items()) state_->entries.push_back(read_entry(frame, path, options));
    });
}

SequenceReader::~SequenceReader() = default;

Size SequenceReader::render_size() const { return state_->sizes.render; }
Size SequenceReader::display_size() const { return state_->sizes.display; }
size_t SequenceReader::frame_count() const { return state_->entries.size(); }

SequenceFrame SequenceReader::read(size_t index, bool with_reference) const {
    if (index >= frame_count()) throw Error{fmt::format("there is no frame {} among {}", index, frame_count())};
    const FrameEntry& entry = state_->entries[index];
    std::array<std::optional<Image>, layer_count> images;
    parallel_for(with_reference ? layer_count : reference, [&](size_t layer) {
        const fs::path& file = entry.files[layer];
        if (file.empty() && !layers[layer].required) return;
        images[layer] = read_image(file, layers[layer].channels == Channels::color ? Encoding::srgb : Encoding::linear);
        state_->sizes.check(layer, *images[layer], file);
    });

    SequenceFrame frame = entry.frame;
    frame.color = std::move(*images[color]);
    frame.depth = std::move(*images[depth]);
    frame.motion = std::move(*images[motion]);
    frame.reactive = std::move(images[reactive]);
    frame.reference = std::move(images[reference]);
    return frame;
}

struct SequenceWriter::State {
    fs::path path;
    Sizes sizes;
    Json frames = Json::array();
};

SequenceWriter::SequenceWriter(const fs::path& path, Size render_size, Size display_size)
    : state_{new State{.path = path, .sizes = {render_size, display_size}}} {}

SequenceWriter::~SequenceWriter() = default;

void SequenceWriter::add(const SequenceFrame& frame) {
    const size_t index = state_->frames.size();
    Json entry{{"index", index},
               {"jitter", {frame.jitter.x, frame.jitter.y}},
               {"delta_time", frame.delta_seconds},
               {"gain", frame.gain},
               {"view", to_list(frame.view)},
               {"projection", to_list(frame.projection)}};
    const std::array<const Image*, layer_count> images{&frame.color, &frame.depth, &frame.motion,
                                                       frame.reactive ? &*frame.reactive : nullptr,
                                                       frame.reference ? &*frame.reference : nullptr};
    for (size_t layer = 0; layer < layer_count; ++layer) {
        if (images[layer] == nullptr) continue;
        const std::string name = fmt::format("{}_{:04}.exr", layers[layer].name, index);
        const fs::path file = state_->path.parent_path() / name;
        state_->sizes.check(layer, *images[layer], file);
        write_image(file, *images[layer], {.channels = layers[layer].channels});
        entry[layers[layer].name] = name;
    }
    state_->frames.push_back(std::move(entry));
}

void SequenceWriter::finish() const {
    const auto [render, display] = state_->sizes;
    const Json json{{"render_size", {render.width, render.height}},
                    {"display_size", {display.width, display.height}},
                    {"ratio", static_cast<double>(display.width) / render.width},
                    {"frames", state_->frames}};
    write_file(state_->path, json.dump(1) + '\n');
}

}  // namespace sconce

#include <fmt/format.h>

#include <algorithm>

#include "io/gltf/load.hpp"

namespace sconce::gltf {
namespace {

/// Nothing for a path that an extension defines.
std::optional<AnimatedProperty> property_of(std::string_view path) {
    if (path == "translation") return AnimatedProperty::translation;
    if (path == "rotation") return AnimatedProperty::rotation;
    if (path == "scale") return AnimatedProperty::scale;
    if (path == "weights") return AnimatedProperty::morph_weights;
    return std::nullopt;
}

void read_keys(const ArrayReader& reader, const Field& sampler, size_t morph_count, Channel& channel) {
    channel.interpolation =
        sampler["interpolation"].choice<Interpolation>({{"LINEAR", Interpolation::linear},
                                                        {"STEP", Interpolation::step},
                                                        {"CUBICSPLINE", Interpolation::cubic_spline}});
    channel.times = finite_floats<float>(reader.read(sampler["input"]), sampler["input"]);
    if (!std::ranges::is_sorted(channel.times)) sampler["input"].fail("has times that run backwards");

    const bool morphs = channel.property == AnimatedProperty::morph_weights;
    const size_t width = morphs ? 1 : channel.property == AnimatedProperty::rotation ? 4 : 3;
    const size_t per_key = (morphs ? morph_count : 1) * (channel.interpolation == Interpolation::cubic_spline ? 3 : 1);
    const Field output = sampler["output"];
    const Array values = reader.read(output);
    check_width(values, output, width, width);
    if (values.count != channel.times.size() * per_key) {
        output.fail(fmt::format("has {} elements, but its keys need {}", values.count, channel.times.size() * per_key));
    }
    channel.values.resize(values.count * width);
    values.to_floats(channel.values.data(), width);
    check_finite(channel.values.data(), channel.values.size(), output);
}

}  // namespace

void load_animations(const ArrayReader& reader, const std::vector<Index>& node_places, Scene& scene) {
    for (const Field& field : reader.asset().root()["animations"].items()) {
        Animation& animation = scene.animations.emplace_back(std::string{field["name"].text("")});
        for (const Field& channel : field["channels"].items()) {
            const auto source = channel["target"]["node"].optional_index(node_places.size());
            const auto property = property_of(channel["target"]["path"].text());
            if (!source || !property) continue;
            const Index node = node_places[*source];
            const size_t morph_count = scene.nodes[node].morph_weights.size();
            if (property == AnimatedProperty::morph_weights && morph_count == 0) continue;
            read_keys(reader, channel["sampler"].lookup(field["samplers"]), morph_count,
                      animation.channels.emplace_back(node, *property));
        }
    }
}

}  // namespace sconce::gltf

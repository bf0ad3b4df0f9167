#include "io/gltf/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <utility>

#include "io/gltf/draco.hpp"

namespace sconce::gltf {
namespace {

enum class Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

Mode mode_of(const Field& primitive) {
    const size_t mode = primitive["mode"].integer(size_t(Mode::triangles));
    if (mode > size_t(Mode::triangle_fan)) primitive["mode"].fail("must be from 0 to 6");
    return static_cast<Mode>(mode);
}

std::vector<uint32_t> to_list(std::vector<uint32_t> indices, Mode mode) {
    const size_t count = indices.size();
    if (mode == Mode::points || mode == Mode::lines || mode == Mode::triangles) {
        indices.resize(count - count % (mode == Mode::points ? 1 : mode == Mode::lines ? 2 : 3));
        return indices;
    }
    std::vector<uint32_t> list;
    const auto add = [&](auto... places) { (list.push_back(indices[places]), ...); };
    if (mode == Mode::line_loop || mode == Mode::line_strip) {
        for (size_t i = 0; i + 1 < count; ++i) add(i, i + 1);
        if (mode == Mode::line_loop && count > 1) add(count - 1, 0);
    } else {
        for (size_t i = 0; i + 2 < count; ++i) {
            mode == Mode::triangle_fan ? add(i + 1, i + 2, 0) : add(i, i + 1 + i % 2, i + 2 - i % 2);
        }
    }
    return list;
}

std::vector<uint32_t> read_indices(const ArrayReader& reader, const Field& reference, size_t vertex_count) {
    if (!reference) {
        std::vector<uint32_t> indices(vertex_count);
        std::iota(indices.begin(), indices.end(), 0);
        return indices;
    }
    const Array array = reader.read(reference);
    check_width(array, reference, 1, 1);
    return reference.blaming([&] { return array.indices(); });
}

/// Adds those that `attributes` lacks.
void read_attributes(const ArrayReader& reader, const Field& references, size_t vertex_count, Attributes& attributes) {
    for (const auto& [name, reference] : references.members()) {
        if (attributes.contains(name)) continue;
        const size_t count = reader.accessor(reference)["count"].integer();
        if (count != vertex_count) reference.fail(fmt::format("has {} elements for {} vertices", count, vertex_count));
        attributes[name] = reader.read(reference);
    }
}

/// Some exporters give all primitives of a scene the same vertices, of which each uses a few.
void drop_unused_vertices(Geometry& geometry, const Field& primitive) {
    if (geometry.indices.empty()) return geometry.gather({});
    const auto [first, last] = std::ranges::minmax(geometry.indices);
    if (last >= geometry.vertex_count()) {
        primitive.fail(fmt::format("uses vertex {}, but has only {}", last, geometry.vertex_count()));
    }
    std::vector<uint32_t> renumbered(size_t{last} - first + 1);
    for (const uint32_t index : geometry.indices) renumbered[index - first] = 1;
    std::vector<uint32_t> used;
    for (size_t i = 0; i < renumbered.size(); ++i) {
        if (std::exchange(renumbered[i], used.size()) != 0) used.push_back(first + i);
    }
    if (used.size() == geometry.vertex_count()) return;
    for (uint32_t& index : geometry.indices) index = renumbered[index - first];
    geometry.gather(used);
}

}  // namespace

void Geometry::gather(std::span<const uint32_t> sources) {
    for (auto& [name, array] : attributes) array = array.gather(sources);
    for (Attributes& target : targets) {
        for (auto& [name, array] : target) array = array.gather(sources);
    }
}

std::optional<size_t> texcoord_set(std::string_view name) {
    constexpr std::string_view prefix = "TEXCOORD_";
    if (!name.starts_with(prefix)) return std::nullopt;
    size_t set = 0;
    const auto [end, error] = std::from_chars(name.begin() + prefix.size(), name.end(), set);
    return error == std::errc{} && end == name.end() ? std::optional{set} : std::nullopt;
}

Geometry read_geometry(const ArrayReader& reader, const Field& primitive) {
    const Mode mode = mode_of(primitive);
    const Field attributes = primitive["attributes"];
    if (!attributes) attributes.fail("is missing");
    if (!attributes["POSITION"]) return {};

    Geometry geometry;
    size_t vertex_count = reader.accessor(attributes["POSITION"])["count"].integer();
    if (primitive.extension(draco_extension)) {
        geometry = read_draco(reader, primitive);
        vertex_count = geometry.vertex_count();
    } else {
        geometry.indices = to_list(read_indices(reader, primitive["indices"], vertex_count), mode);
        if (mode < Mode::triangles) geometry.topology = mode == Mode::points ? Topology::points : Topology::lines;
    }
    read_attributes(reader, attributes, vertex_count, geometry.attributes);
    for (const Field& target : primitive["targets"].items()) {
        read_attributes(reader, target, vertex_count, geometry.targets.emplace_back());
    }
    drop_unused_vertices(geometry, primitive);
    return geometry;
}

}  // namespace sconce::gltf

#include "io/gltf/draco.hpp"

#include <draco/attributes/attribute_octahedron_transform.h>
#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>
#include <draco/compression/expert_encode.h>
#include <fmt/ranges.h>

namespace sconce::gltf {
namespace {

using Kind = draco::GeometryAttribute::Type;

/// From 0, the smallest, to 10. This is what Draco's own tools default to.
constexpr int speed = 3;

std::unique_ptr<draco::Mesh> decode(ByteSpan bytes, draco::Decoder decoder = {}) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    auto mesh = decoder.DecodeMeshFromBuffer(&buffer);
    if (!mesh.ok()) throw Error{"the data is damaged: " + mesh.status().error_msg_string()};
    return std::move(mesh).value();
}

ByteSpan compressed_bytes(const ArrayReader& reader, const Field& extension) {
    return reader.asset().range(extension["bufferView"].lookup(reader.asset().root()["bufferViews"]));
}

const draco::PointAttribute& attribute_of(const draco::Mesh& mesh, size_t id) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
    if (attribute == nullptr) throw Error{"the data has no attribute " + std::to_string(id)};
    return *attribute;
}

std::vector<uint32_t> indices_of(const draco::Mesh& mesh) {
    std::vector<uint32_t> indices;
    indices.reserve(size_t{3} * mesh.num_faces());
    for (draco::FaceIndex face{0}; face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex point : mesh.face(face)) indices.push_back(point.value());
    }
    return indices;
}

Array array_of(const draco::Mesh& mesh, size_t id, Format format) {
    const draco::PointAttribute& attribute = attribute_of(mesh, id);
    const size_t stride = align_to_word(format.size());
    Bytes bytes(mesh.num_points() * stride);
    with_type(format.component, [&](auto number) {
        for (draco::PointIndex point{0}; point < mesh.num_points(); ++point) {
            auto* element = reinterpret_cast<decltype(number)*>(&bytes[point.value() * stride]);
            const draco::AttributeValueIndex value = attribute.mapped_index(point);
            if (value >= attribute.size() || !attribute.ConvertValue(value, format.numbers(), element)) {
                throw Error{"attribute " + std::to_string(id) + " does not fit its accessor"};
            }
        }
    });
    return Array::owning(format, std::move(bytes), stride);
}

Quantization grid_of(const draco::PointAttribute& quantized) {
    if (draco::AttributeQuantizationTransform grid; grid.InitFromAttribute(quantized)) {
        return {grid.quantization_bits(), grid.min_values(), grid.range()};
    }
    draco::AttributeOctahedronTransform octahedron;
    return {octahedron.InitFromAttribute(quantized) ? octahedron.quantization_bits() : 0};
}

/// The kind picks the predictor; and only the kind NORMAL is rounded on the octahedron.
Kind kind_of(std::string_view name, const Quantization& grid) {
    if (name == "POSITION") return Kind::POSITION;
    if (grid.bits > 0 && grid.origin.empty()) return Kind::NORMAL;
    return name.starts_with("TEXCOORD_") ? Kind::TEX_COORD : Kind::GENERIC;
}

draco::DataType data_type_of(Component component) {
    if (component == Component::int8) return draco::DT_INT8;
    if (component == Component::uint8) return draco::DT_UINT8;
    if (component == Component::int16) return draco::DT_INT16;
    if (component == Component::uint16) return draco::DT_UINT16;
    return component == Component::uint32 ? draco::DT_UINT32 : draco::DT_FLOAT32;
}

uint32_t add_attribute(draco::Mesh& mesh, Kind kind, const Array& array) {
    const Format& format = array.format;
    auto attribute = std::make_unique<draco::PointAttribute>();
    attribute->Init(kind, format.numbers(), data_type_of(format.component), format.normalized, array.count);
    for (uint32_t i = 0; i < array.count; ++i)
        attribute->SetAttributeValue(draco::AttributeValueIndex{i}, array.element(i));
    return mesh.AddAttribute(std::move(attribute));
}

/// Draco keeps its options as text, and its own setters would round the grid to six decimals.
draco::Options options_for(const Quantization& grid) {
    draco::Options options;
    if (grid.bits > 0) options.SetInt("quantization_bits", grid.bits);
    if (!grid.origin.empty()) {
        options.SetString("quantization_origin", fmt::format("{:.9g}", fmt::join(grid.origin, " ")));
        options.SetString("quantization_range", fmt::format("{:.9g}", grid.range));
    }
    return options;
}

bool has_degenerate_face(const draco::Mesh& mesh) {
    const draco::PointAttribute* positions = mesh.GetNamedAttribute(Kind::POSITION);
    for (draco::FaceIndex face{0}; face < mesh.num_faces(); ++face) {
        const auto corner = [&](size_t i) { return positions->mapped_index(mesh.face(face)[i]); };
        if (corner(0) == corner(1) || corner(1) == corner(2) || corner(2) == corner(0)) return true;
    }
    return false;
}

}  // namespace

// The data's own counts hold: exporters often leave those of the mesh before compression in the accessors.
Geometry read_draco(const ArrayReader& reader, const Field& primitive) {
    const Field extension = primitive.extension(draco_extension);
    const ByteSpan bytes = compressed_bytes(reader, extension);
    const auto mesh = extension.blaming([&] { return decode(bytes); });
    Geometry geometry{.indices = indices_of(*mesh)};
    for (const auto& [name, id] : extension["attributes"].members()) {
        if (!primitive["attributes"][name]) continue;
        const Format format = Format::of(reader.accessor(primitive["attributes"][name]));
        const size_t unique_id = id.integer();
        geometry.attributes[name] = id.blaming([&] { return array_of(*mesh, unique_id, format); });
    }
    if (!geometry.attributes.contains("POSITION")) extension["attributes"].fail("lacks POSITION");
    return geometry;
}

std::map<std::string, Quantization> read_draco_grids(const ArrayReader& reader, const Field& primitive) {
    const Field extension = primitive.extension(draco_extension);
    draco::Decoder decoder;
    for (int kind = 0; kind < Kind::NAMED_ATTRIBUTES_COUNT; ++kind) decoder.SetSkipAttributeTransform(Kind(kind));
    const auto mesh = decode(compressed_bytes(reader, extension), decoder);
    std::map<std::string, Quantization> grids;
    for (const auto& [name, id] : extension["attributes"].members()) {
        if (primitive["attributes"][name]) grids[name] = grid_of(attribute_of(*mesh, id.integer()));
    }
    return grids;
}

DracoMesh encode_draco(const Geometry& geometry, const std::map<std::string, Quantization>& grids) {
    draco::Mesh mesh;
    mesh.set_num_points(geometry.vertex_count());
    for (size_t i = 0; i < geometry.indices.size(); i += 3) {
        const auto point = [&](size_t corner) { return draco::PointIndex{geometry.indices[i + corner]}; };
        mesh.AddFace({point(0), point(1), point(2)});
    }
    DracoMesh result{.decoded = geometry};
    for (const auto& [name, grid] : grids) {
        result.ids[name] = add_attribute(mesh, kind_of(name, grid), geometry.attributes.at(name));
    }
    mesh.DeduplicateAttributeValues();

    draco::ExpertEncoder encoder{mesh};
    // Edgebreaker is the smaller by far, but renumbers vertices and drops triangles with two corners in one place.
    const bool keep_order =
        !geometry.targets.empty() || grids.size() < geometry.attributes.size() || has_degenerate_face(mesh);
    encoder.SetEncodingMethod(keep_order ? draco::MESH_SEQUENTIAL_ENCODING : draco::MESH_EDGEBREAKER_ENCODING);
    encoder.SetSpeedOptions(speed, speed);
    for (const auto& [name, grid] : grids) encoder.options().SetAttributeOptions(result.ids[name], options_for(grid));
    draco::EncoderBuffer buffer;
    if (const draco::Status status = encoder.EncodeToBuffer(&buffer); !status.ok()) {
        throw Error{"the Draco encoder failed: " + status.error_msg_string()};
    }
    result.bytes.assign(buffer.data(), buffer.data() + buffer.size());

    const auto decoded = decode(result.bytes);
    result.decoded.indices = indices_of(*decoded);
    for (const auto& [name, id] : result.ids) {
        Array& array = result.decoded.attributes.at(name);
        array = array_of(*decoded, id, array.format);
    }
    return result;
}

}  // namespace sconce::gltf

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/gltf/geometry.hpp"
#include "io/gltf/load.hpp"

namespace sconce::gltf {
namespace {

/// A primitive's or a morph target's attributes. An absent one reads as an empty list.
class AttributeSet {
public:
    AttributeSet(const Attributes& arrays, const Field& references) : arrays_{arrays}, references_{references} {}

    template <typename Element>
    [[nodiscard]] std::vector<Element> read(const std::string& name, Element fill = Element{0},
                                            size_t least = Element::length()) const {
        const auto array = arrays_.find(name);
        return array == arrays_.end() ? std::vector<Element>{}
                                      : finite_floats(array->second, references_[name], fill, least);
    }

    /// For normals and tangents, which exporters leave as NaN on triangles without area.
    template <typename Element>
    [[nodiscard]] std::vector<Element> read_unchecked(const std::string& name) const {
        const auto array = arrays_.find(name);
        if (array == arrays_.end()) return {};
        check_width(array->second, references_[name], Element::length(), Element::length());
        return array->second.floats<Element>();
    }

private:
    const Attributes& arrays_;
    Field references_;
};

/// Returns false, and leaves zero, if the vector has no direction.
bool normalize(glm::vec3& vector) {
    const float length = glm::length(vector);
    const bool has_direction = std::isnormal(length);
    vector = has_direction ? vector / length : glm::vec3{0};
    return has_direction;
}

/// A normal with no direction takes that of a triangle at its vertex.
void normalize_normals(Primitive& primitive) {
    std::vector<glm::vec3>& normals = primitive.normals;
    size_t lost = 0;
    for (glm::vec3& normal : normals) lost += !normalize(normal);
    if (lost == 0) return;
    for (size_t i = 0; primitive.topology == Topology::triangles && i < primitive.indices.size(); ++i) {
        const auto corner = [&](size_t k) { return primitive.positions[primitive.indices[i - i % 3 + k]]; };
        glm::vec3& normal = normals[primitive.indices[i]];
        if (normal == glm::vec3{0}) normalize(normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
    }
    std::ranges::replace(normals, glm::vec3{0}, glm::vec3{0, 1, 0});
}

/// A tangent with no direction takes any in its surface. If none has one, the file has no tangents.
void normalize_tangents(Primitive& primitive) {
    size_t lost = 0;
    for (size_t i = 0; i < primitive.tangents.size(); ++i) {
        glm::vec3 direction = primitive.tangents[i];
        if (!normalize(direction)) {
            const glm::vec3 normal = primitive.normals[i];
            direction =
                glm::normalize(glm::cross(std::abs(normal.y) < 0.7f ? glm::vec3{0, 1, 0} : glm::vec3{0, 0, 1}, normal));
            ++lost;
        }
        primitive.tangents[i] = {direction, primitive.tangents[i].w < 0 ? -1 : 1};
    }
    if (lost == primitive.tangents.size()) primitive.tangents.clear();
}

/// Keeps each vertex's four strongest joints, from however many sets.
void read_influences(const AttributeSet& attributes, const Field& field, Primitive& primitive) {
    for (size_t set = 0;; ++set) {
        const auto joints = attributes.read<glm::vec4>(fmt::format("JOINTS_{}", set));
        if (joints.empty()) break;
        const auto weights = attributes.read<glm::vec4>(fmt::format("WEIGHTS_{}", set));
        if (weights.empty()) field.fail(fmt::format("has JOINTS_{0} without WEIGHTS_{0}", set));
        primitive.joints.resize(joints.size(), glm::u16vec4{0});
        primitive.weights.resize(joints.size(), glm::vec4{0});
        for (size_t vertex = 0; vertex < joints.size(); ++vertex) {
            float* kept = &primitive.weights[vertex].x;
            for (int i = 0; i < 4; ++i) {
                float* weakest = std::min_element(kept, kept + 4);
                if (weights[vertex][i] <= *weakest) continue;
                *weakest = weights[vertex][i];
                primitive.joints[vertex][weakest - kept] = std::clamp(joints[vertex][i], 0.0f, 65535.0f);
            }
        }
    }
    for (glm::vec4& weights : primitive.weights) {
        const float sum = weights.x + weights.y + weights.z + weights.w;
        weights = std::isnormal(sum) ? weights / sum : glm::vec4{1, 0, 0, 0};
    }
}

Primitive read_primitive(const ArrayReader& reader, const Field& field) {
    Geometry geometry = read_geometry(reader, field);
    const AttributeSet attributes{geometry.attributes, field["attributes"]};
    Primitive primitive{.topology = geometry.topology, .indices = std::move(geometry.indices)};
    primitive.positions = attributes.read<glm::vec3>("POSITION");
    primitive.normals = attributes.read_unchecked<glm::vec3>("NORMAL");
    normalize_normals(primitive);
    if (!primitive.normals.empty()) primitive.tangents = attributes.read_unchecked<glm::vec4>("TANGENT");
    normalize_tangents(primitive);
    for (const auto& [name, array] : geometry.attributes) {
        const std::optional<size_t> set = texcoord_set(name);
        if (!set) continue;
        if (*set >= max_texcoord_sets)
            field.fail(fmt::format("has more than {} sets of coordinates", max_texcoord_sets));
        primitive.texcoords.resize(std::max(primitive.texcoords.size(), *set + 1));
        primitive.texcoords[*set] = attributes.read<glm::vec2>(name);
    }
    primitive.colors = attributes.read("COLOR_0", glm::vec4{1}, 3);
    read_influences(attributes, field, primitive);
    for (size_t i = 0; i < geometry.targets.size(); ++i) {
        const AttributeSet target{geometry.targets[i], field["targets"].at(i)};
        MorphTarget& offsets = primitive.targets.emplace_back(target.read<glm::vec3>("POSITION"));
        if (!primitive.normals.empty()) offsets.normals = target.read<glm::vec3>("NORMAL");
        if (!primitive.tangents.empty()) offsets.tangents = target.read<glm::vec3>("TANGENT");
    }
    return primitive;
}

void complete_vertices(Primitive& primitive, const Material& material) {
    if (primitive.normals.empty()) generate_flat_normals(primitive);
    if (primitive.tangents.empty() && material.normal_texture) generate_tangents(primitive, *material.normal_texture);
}

}  // namespace

void load_meshes(const ArrayReader& reader, const SceneOptions& options, Scene& scene) {
    const size_t own_materials = scene.materials.size();
    std::vector<std::pair<Field, Primitive*>> jobs;
    scene.meshes.resize(reader.asset().root()["meshes"].size());
    for (size_t i = 0; i < scene.meshes.size(); ++i) {
        const Field field = reader.asset().root()["meshes"].at(i);
        Mesh& mesh = scene.meshes[i];
        mesh.name = field["name"].text("");
        mesh.primitives.resize(field["primitives"].size());
        for (size_t k = 0; k < mesh.primitives.size(); ++k) {
            jobs.emplace_back(field["primitives"].at(k), &mesh.primitives[k]);
            // glTF's default material comes after the file's own.
            if (!jobs.back().first["material"]) scene.materials.resize(own_materials + 1);
        }
    }
    parallel_for(jobs.size(), [&](size_t i) {
        const auto& [field, primitive] = jobs[i];
        *primitive = read_primitive(reader, field);
        primitive->material = field["material"].optional_index(own_materials).value_or(own_materials);
        if (options.complete_vertices) complete_vertices(*primitive, scene.materials[primitive->material]);
    });
    for (Mesh& mesh : scene.meshes) {
        size_t target_count = 0;
        for (const Primitive& primitive : mesh.primitives)
            target_count = std::max(target_count, primitive.targets.size());
        for (Primitive& primitive : mesh.primitives) primitive.targets.resize(target_count);
    }
}

}  // namespace sconce::gltf

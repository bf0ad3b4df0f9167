#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/gltf/bake.hpp"
#include "io/gltf/probe_grids.hpp"
#include "io/gltf/reflection_probes.hpp"

namespace sconce::gltf {
namespace {

/// The file's nodes, by their indices there.
struct Hierarchy {
    std::vector<std::optional<Index>> parents;
    std::vector<Index> order;  ///< each parent before its children, and otherwise as in the file
    std::vector<bool> shown;   ///< whether it is in the default scene
};

std::vector<Index> parents_first(const Field& nodes, const std::vector<std::optional<Index>>& parents) {
    enum class State { waiting, open, placed };
    std::vector<State> states(parents.size(), State::waiting);
    std::vector<Index> order;
    for (Index start = 0; start < parents.size(); ++start) {
        const size_t first = order.size();
        for (std::optional<Index> node = start; node && states[*node] != State::placed; node = parents[*node]) {
            if (states[*node] == State::open) nodes.at(*node).fail("is its own ancestor");
            states[*node] = State::open;
            order.push_back(*node);
        }
        std::reverse(order.begin() + first, order.end());
        for (size_t i = first; i < order.size(); ++i) states[order[i]] = State::placed;
    }
    return order;
}

Hierarchy read_hierarchy(const Field& root) {
    const Field nodes = root["nodes"];
    const size_t count = nodes.size();
    const bool has_scenes = root["scenes"].size() > 0;
    Hierarchy hierarchy{.parents = std::vector<std::optional<Index>>(count), .shown = std::vector(count, !has_scenes)};
    for (Index parent = 0; parent < count; ++parent) {
        for (const Field& child : nodes.at(parent)["children"].items()) {
            std::optional<Index>& slot = hierarchy.parents[child.index(count)];
            if (slot && slot != parent) child.lookup(nodes).fail("has two parents");
            slot = parent;
        }
    }
    hierarchy.order = parents_first(nodes, hierarchy.parents);
    if (root["scene"] || has_scenes) {
        const Field scene = root["scene"] ? root["scene"].lookup(root["scenes"]) : root["scenes"].at(0);
        for (const Field& node : scene["nodes"].items()) hierarchy.shown[node.index(count)] = true;
    }
    for (const Index node : hierarchy.order) {
        if (const auto parent = hierarchy.parents[node]; parent && hierarchy.shown[*parent])
            hierarchy.shown[node] = true;
    }
    return hierarchy;
}

glm::dquat to_rotation(glm::dvec4 xyzw) { return glm::normalize(glm::dquat{xyzw.w, xyzw.x, xyzw.y, xyzw.z}); }

void read_place(const Field& field, Node& node) {
    if (field["matrix"]) {
        node.matrix = glm::dmat4x3{field["matrix"].numbers<glm::dmat4>()};
        if (node.matrix != glm::dmat4{1}) return;
    }
    node.transform = {field["translation"].numbers(glm::dvec3{0}),
                      to_rotation(field["rotation"].numbers(glm::dvec4{0, 0, 0, 1})),
                      field["scale"].numbers(glm::dvec3{1})};
}

NodeSettings read_settings(const Field& extras) {
    if (!extras.is_object()) return {};
    const Field field = extras["sconce"];
    return {.mode = read_light_mode(field["mode"]),
            .role = field["role"].choice<MeshRole>({{"auto", MeshRole::automatic},
                                                    {"lightmapped", MeshRole::lightmapped},
                                                    {"occluder", MeshRole::occluder},
                                                    {"dynamic", MeshRole::dynamic}}),
            .texel_scale = static_cast<float>(field["texelScale"].positive(1)),
            .radius = field["radius"] ? std::optional{read_amount(field["radius"])} : std::nullopt,
            .probe_grid = read_probe_grid_settings(field),
            .reflection_probe = read_reflection_probe_settings(field)};
}

std::vector<Instance> read_instances(const ArrayReader& reader, const Field& attributes) {
    size_t count = 0;
    for (const auto& [name, reference] : attributes.members()) {
        const size_t own_count = reader.accessor(reference)["count"].integer();
        if (count > 0 && own_count != count)
            reference.fail(fmt::format("has {} elements for {} instances", own_count, count));
        count = own_count;
    }
    const auto read = [&]<typename Element>(std::string_view name, Element fallback) {
        const Field reference = attributes[name];
        return reference ? finite_floats<Element>(reader.read(reference), reference) : std::vector(count, fallback);
    };
    const auto translations = read("TRANSLATION", glm::vec3{0});
    const auto rotations = read("ROTATION", glm::vec4{0, 0, 0, 1});
    const auto scales = read("SCALE", glm::vec3{1});
    const auto uv_offsets = read("_LIGHTMAP_OFFSET", glm::vec2{0});
    const auto uv_rotations = read("_LIGHTMAP_ROTATION", 0.0f);
    const auto uv_scales = read("_LIGHTMAP_SCALE", glm::vec2{1});
    const auto intensities = read("_LIGHTMAP_INTENSITY", 1.0f);

    std::vector<Instance> instances(count);
    for (size_t i = 0; i < count; ++i) {
        instances[i] = {Transform{translations[i], to_rotation(rotations[i]), scales[i]}.matrix(),
                        uv_transform(uv_offsets[i], uv_rotations[i], uv_scales[i]), std::max(intensities[i], 0.0f)};
    }
    return instances;
}

std::vector<float> read_morph_weights(const Field& weights, const Mesh& mesh) {
    std::vector<float> result(mesh.primitives.empty() ? 0 : mesh.primitives[0].targets.size());
    for (size_t i = 0; i < std::min(result.size(), weights.size()); ++i) result[i] = weights.at(i).number();
    return result;
}

std::vector<std::optional<Lightmap>> read_lightmaps(const Field& bindings, const Mesh& mesh, Textures& textures) {
    std::vector<std::optional<Lightmap>> lightmaps(bindings.size() > 0 ? mesh.primitives.size() : 0);
    for (const Field& binding : bindings.items()) {
        std::optional<Lightmap>& lightmap = lightmaps[binding["primitive"].index(lightmaps.size())];
        if (lightmap) binding.fail("is the second for its primitive");
        lightmap = textures.lightmap(binding);
    }
    return lightmaps;
}

void read_contents(const ArrayReader& reader, const Field& field, Textures& textures, const Scene& scene, Node& node) {
    node.light = field.extension("KHR_lights_punctual")["light"].optional_index(scene.lights.size());
    node.camera = field["camera"].optional_index(scene.cameras.size());
    node.mesh = field["mesh"].optional_index(scene.meshes.size());
    if (!node.mesh) return;
    const Mesh& mesh = scene.meshes[*node.mesh];
    const Field mesh_weights = field["mesh"].lookup(reader.asset().root()["meshes"])["weights"];
    node.skin = field["skin"].optional_index(scene.skins.size());
    node.morph_weights = read_morph_weights(field["weights"] ? field["weights"] : mesh_weights, mesh);
    node.instances = read_instances(reader, field.extension(instancing_extension)["attributes"]);
    node.lightmaps = read_lightmaps(field.extension(lightmap_extension)["lightmaps"], mesh, textures);
}

Skin read_skin(const ArrayReader& reader, const Field& field, const std::vector<Index>& places) {
    Skin skin;
    for (const Field& joint : field["joints"].items()) skin.joints.push_back(places[joint.index(places.size())]);
    if (const Field matrices = field["inverseBindMatrices"]) {
        skin.inverse_bind_matrices = finite_floats<glm::mat4>(reader.read(matrices), matrices);
        if (skin.inverse_bind_matrices.size() < skin.joints.size()) matrices.fail("are fewer than the joints");
    }
    skin.inverse_bind_matrices.resize(skin.joints.size(), glm::mat4{1});
    return skin;
}

/// What a mesh asks of a skin.
struct Rigging {
    size_t joint_count = 0;
    bool complete = true;  ///< whether all of its vertices have joints

    explicit Rigging(const Mesh& mesh) {
        for (const Primitive& primitive : mesh.primitives) {
            complete = complete && primitive.joints.size() == primitive.positions.size();
            for (const glm::u16vec4 joints : primitive.joints) {
                joint_count = std::max<size_t>(joint_count, std::max({joints.x, joints.y, joints.z, joints.w}) + 1);
            }
        }
    }
};

/// A skin on a mesh with no joints at all is a leftover, and is dropped.
void check_skins(const Field& nodes, Scene& scene) {
    const std::vector<Rigging> riggings(scene.meshes.begin(), scene.meshes.end());
    for (Node& node : scene.nodes) {
        if (!node.skin) continue;
        const Rigging& rigging = riggings[*node.mesh];
        const size_t available = scene.skins[*node.skin].joints.size();
        if (rigging.joint_count == 0) {
            node.skin.reset();
        } else if (!rigging.complete) {
            nodes.at(node.source).fail("has a skin, but one of its mesh's primitives has no JOINTS_0");
        } else if (rigging.joint_count > available) {
            nodes.at(node.source)
                .fail(fmt::format("has a skin of {} joints, but its mesh uses {}", available, rigging.joint_count));
        }
    }
}

void check_within_reach(const Field& nodes, const Scene& scene) {
    const Pose pose = rest_pose(scene);
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
        const glm::mat4 world = pose.world[i];
        if (!std::all_of(glm::value_ptr(world), glm::value_ptr(world) + 16, [](float x) { return std::isfinite(x); })) {
            nodes.at(scene.nodes[i].source).fail("is scaled or moved beyond the range of floats");
        }
    }
}

}  // namespace

std::vector<Index> load_nodes(const ArrayReader& reader, Textures& textures, Scene& scene) {
    const Field root = reader.asset().root();
    const Hierarchy hierarchy = read_hierarchy(root);
    std::vector<Index> places(hierarchy.order.size());
    for (Index i = 0; i < places.size(); ++i) places[hierarchy.order[i]] = i;
    for (const Field& skin : root["skins"].items()) scene.skins.push_back(read_skin(reader, skin, places));

    scene.nodes.reserve(places.size());
    for (const Index source : hierarchy.order) {
        const Field field = root["nodes"].at(source);
        Node node{
            .name = std::string{field["name"].text("")}, .settings = read_settings(field["extras"]), .source = source};
        if (const auto parent = hierarchy.parents[source]) node.parent = places[*parent];
        read_place(field, node);
        if (hierarchy.shown[source]) {
            read_contents(reader, field, textures, scene, node);
        } else {
            node.settings = {};
        }
        scene.nodes.push_back(std::move(node));
    }
    check_skins(root["nodes"], scene);
    check_within_reach(root["nodes"], scene);
    return places;
}

}  // namespace sconce::gltf

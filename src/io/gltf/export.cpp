// A Scene as a new file: the reverse of `load`, without baked light.
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include <numbers>

#include "io/gltf/bake.hpp"
#include "io/gltf/edit.hpp"
#include "io/gltf/probe_grids.hpp"
#include "io/gltf/reflection_probes.hpp"
#include "io/images/codecs.hpp"

namespace sconce::gltf {
namespace {

/// The item of `values` that goes with an enumerator.
template <typename Enum, typename Value>
Value pick(Enum choice, std::initializer_list<Value> values) {
    return values.begin()[static_cast<size_t>(choice)];
}

Json named(const std::string& name) { return name.empty() ? Json::object() : Json{{"name", name}}; }

Json write_sampler(const Sampler& sampler) {
    const auto wrap = [](Wrap mode) { return pick(mode, {10497, 33648, 33071}); };
    const int first_minify = sampler.mipmaps ? pick(*sampler.mipmaps, {9984, 9986}) : 9728;
    return {{"magFilter", pick(sampler.magnify, {9728, 9729})},
            {"minFilter", first_minify + pick(sampler.minify, {0, 1})},
            {"wrapS", wrap(sampler.wrap_u)},
            {"wrapT", wrap(sampler.wrap_v)}};
}

Json write_light(const Light& light) {
    Json json = named(light.name);
    json["type"] = pick(light.type, {"directional", "point", "spot"});
    json["color"] = numbers_of(light.color);
    json["intensity"] = light.intensity;
    if (light.range) json["range"] = *light.range;
    if (light.type == LightType::spot) {
        json["spot"] = {{"innerConeAngle", light.inner_cone_angle},
                        {"outerConeAngle", std::min<double>(light.outer_cone_angle, std::numbers::pi / 2)}};
    }
    return json;
}

Json write_camera(const SceneCamera& camera) {
    Json lens = camera.orthographic ? Json{{"xmag", camera.half_extent.x}, {"ymag", camera.half_extent.y}}
                                    : Json{{"yfov", camera.vertical_fov}};
    lens["znear"] = camera.near_plane;
    if (camera.far_plane) lens["zfar"] = *camera.far_plane;
    if (camera.aspect_ratio) lens["aspectRatio"] = *camera.aspect_ratio;
    const char* type = camera.orthographic ? "orthographic" : "perspective";
    Json json = named(camera.name);
    json["type"] = type;
    json[type] = std::move(lens);
    return json;
}

Json write_settings(const NodeSettings& settings) {
    Json json;
    if (settings.mode != LightMode::automatic) json["mode"] = name_of(settings.mode);
    if (settings.role != MeshRole::automatic)
        json["role"] = pick(settings.role, {"auto", "lightmapped", "occluder", "dynamic"});
    if (settings.texel_scale != 1) json["texelScale"] = settings.texel_scale;
    if (settings.radius) json["radius"] = *settings.radius;
    if (settings.probe_grid) write_probe_grid_settings(*settings.probe_grid, json);
    if (settings.reflection_probe) write_reflection_probe_settings(*settings.reflection_probe, json);
    return json;
}

class Exporter {
public:
    Exporter(Asset& asset, const Scene& scene) : asset_{asset}, root_{*asset.json}, scene_{scene} {}

    void run() {
        root_ = {{"asset", {{"version", "2.0"}, {"generator", "Sconce"}}}, {"scene", 0}, {"scenes", {Json::object()}}};
        for (const Material& material : scene_.materials) add("materials", write_material(material));
        add_images();
        for (const Mesh& mesh : scene_.meshes) add("meshes", write_mesh(mesh));
        for (const Skin& skin : scene_.skins)
            add("skins", {{"joints", skin.joints}, {"inverseBindMatrices", matrices(skin.inverse_bind_matrices)}});
        for (const SceneCamera& camera : scene_.cameras) add("cameras", write_camera(camera));
        for (const Light& light : scene_.lights)
            extension(root_, "KHR_lights_punctual")["lights"].push_back(write_light(light));
        for (const Node& node : scene_.nodes) add("nodes", write_node(node));
        for (Index i = 0; i < scene_.nodes.size(); ++i) attach(i);
        for (const Animation& animation : scene_.animations) {
            if (!animation.channels.empty()) add("animations", write_animation(animation));
        }
    }

private:
    Index add(const char* list, Json item) { return append(root_[list], std::move(item)); }

    Json& extension(Json& owner, const char* name) {
        declare_extension(asset_, name);
        return owner["extensions"][name];
    }

    template <typename Element>
    Index accessor(const std::vector<Element>& elements, Target target = Target::none, bool with_bounds = false,
                   Format format = {.rows = floats_in<Element>}) {
        const Json model = with_bounds ? Json{{"min", 0}} : Json{};
        return add_accessor(asset_, Array::of<Element>(elements, format), model, Storage{target});
    }
    Index matrices(const std::vector<glm::mat4>& elements) {
        return accessor(elements, Target::none, false, {.rows = 4, .columns = 4});
    }

    void set_texture(Json& owner, const char* key, const std::optional<TextureSlot>& slot) {
        if (!slot) return;
        const Json texture{{"source", images_.try_emplace(slot->image, images_.size()).first->second},
                           {"sampler", share(root_["samplers"], write_sampler(slot->sampler))}};
        owner[key] = texture_info(asset_, {{"index", share(root_["textures"], texture)}}, *slot);
    }

    void add_images() {
        std::vector<Index> sources(images_.size());
        for (const auto [source, place] : images_) sources[place] = source;
        std::vector<Bytes> files(sources.size());
        parallel_for(files.size(), [&](size_t i) { files[i] = io::encode_png_codes(scene_.images.at(sources[i])); });
        for (Bytes& file : files) add_image(asset_, std::move(file), "");
    }

    void write_dielectric(const Material& material, Json& json) {
        const Material usual;
        if (material.ior != usual.ior) extension(json, "KHR_materials_ior")["ior"] = material.ior;
        if (material.specular != usual.specular || material.specular_color != usual.specular_color ||
            material.specular_texture || material.specular_color_texture) {
            Json& specular = extension(json, "KHR_materials_specular");
            specular = {{"specularFactor", material.specular},
                        {"specularColorFactor", numbers_of(material.specular_color)}};
            set_texture(specular, "specularTexture", material.specular_texture);
            set_texture(specular, "specularColorTexture", material.specular_color_texture);
        }
        if (material.transmission > 0) {
            Json& transmission = extension(json, "KHR_materials_transmission");
            transmission["transmissionFactor"] = material.transmission;
            set_texture(transmission, "transmissionTexture", material.transmission_texture);
        }
    }

    Json write_material(const Material& material) {
        Json json = named(material.name);
        Json& pbr = json["pbrMetallicRoughness"] = {{"baseColorFactor", numbers_of(material.base_color)},
                                                    {"metallicFactor", material.metallic},
                                                    {"roughnessFactor", material.roughness}};
        set_texture(pbr, "baseColorTexture", material.base_color_texture);
        set_texture(pbr, "metallicRoughnessTexture", material.metallic_roughness_texture);
        set_texture(json, "normalTexture", material.normal_texture);
        if (material.normal_texture) json["normalTexture"]["scale"] = material.normal_scale;
        set_texture(json, "occlusionTexture", material.occlusion_texture);
        if (material.occlusion_texture) json["occlusionTexture"]["strength"] = material.occlusion_strength;

        const float strength = std::max({1.0f, material.emissive.r, material.emissive.g, material.emissive.b});
        json["emissiveFactor"] = numbers_of(material.emissive / strength);
        if (strength > 1) extension(json, "KHR_materials_emissive_strength")["emissiveStrength"] = strength;
        set_texture(json, "emissiveTexture", material.emissive_texture);

        json["alphaMode"] = pick(material.alpha_mode, {"OPAQUE", "MASK", "BLEND"});
        if (material.alpha_mode == AlphaMode::mask) json["alphaCutoff"] = material.alpha_cutoff;
        json["doubleSided"] = material.double_sided;
        if (material.unlit) extension(json, "KHR_materials_unlit") = Json::object();
        write_dielectric(material, json);
        return json;
    }

    template <typename Element>
    void set_attribute(Json& attributes, const std::string& name, const std::vector<Element>& elements,
                       Format format = {.rows = floats_in<Element>}) {
        if (!elements.empty()) attributes[name] = accessor(elements, Target::vertices, name == "POSITION", format);
    }

    Json write_primitive(const Primitive& primitive) {
        Json json{{"mode", pick(primitive.topology, {4, 1, 0})},
                  {"material", primitive.material},
                  {"indices", accessor(primitive.indices, Target::indices, false, {Component::uint32})}};
        Json& attributes = json["attributes"];
        set_attribute(attributes, "POSITION", primitive.positions);
        set_attribute(attributes, "NORMAL", primitive.normals);
        set_attribute(attributes, "TANGENT", primitive.tangents);
        for (size_t set = 0; set < primitive.texcoords.size(); ++set) {
            std::vector<glm::vec2> coordinates = primitive.texcoords[set];
            coordinates.resize(primitive.positions.size(), glm::vec2{0});  // Sets are numbered without gaps.
            set_attribute(attributes, "TEXCOORD_" + std::to_string(set), coordinates);
        }
        set_attribute(attributes, "COLOR_0", primitive.colors);
        set_attribute(attributes, "JOINTS_0", primitive.joints, {Component::uint16, 4});
        set_attribute(attributes, "WEIGHTS_0", primitive.weights);
        for (MorphTarget target : primitive.targets) {
            target.positions.resize(primitive.positions.size(), glm::vec3{0});  // A target may not be empty.
            Json& offsets = json["targets"].emplace_back();
            set_attribute(offsets, "POSITION", target.positions);
            set_attribute(offsets, "NORMAL", target.normals);
            set_attribute(offsets, "TANGENT", target.tangents);
        }
        return json;
    }

    Json write_mesh(const Mesh& mesh) {
        Json json = named(mesh.name);
        for (const Primitive& primitive : mesh.primitives) {
            if (primitive.indices.empty()) throw Error{"glTF cannot hold a primitive without indices"};
            json["primitives"].push_back(write_primitive(primitive));
        }
        return json;
    }

    Json write_instances(const std::vector<Instance>& instances) {
        std::vector<glm::vec3> translations, scales;
        std::vector<glm::vec4> rotations;
        for (const Instance& instance : instances) {
            const glm::mat3 axes{instance.transform};
            const glm::vec3 scale = scales.emplace_back(std::copysign(glm::length(axes[0]), glm::determinant(axes)),
                                                        glm::length(axes[1]), glm::length(axes[2]));
            const glm::mat3 turn{axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z};
            const glm::quat rotation = glm::quat_cast(std::isnormal(glm::determinant(axes)) ? turn : glm::mat3{1});
            rotations.emplace_back(rotation.x, rotation.y, rotation.z, rotation.w);
            translations.emplace_back(instance.transform[3]);
        }
        return {
            {"TRANSLATION", accessor(translations)}, {"ROTATION", accessor(rotations)}, {"SCALE", accessor(scales)}};
    }

    Json write_node(const Node& node) {
        Json json = named(node.name);
        const auto& [translation, rotation, scale] = node.transform;
        if (node.transform.matrix() != glm::dmat4{1}) {
            json["translation"] = numbers_of(translation);
            json["rotation"] = {rotation.x, rotation.y, rotation.z, rotation.w};
            json["scale"] = numbers_of(scale);
        }
        if (node.mesh) json["mesh"] = *node.mesh;
        if (node.skin) json["skin"] = *node.skin;
        if (node.camera) json["camera"] = *node.camera;
        if (node.light) extension(json, "KHR_lights_punctual")["light"] = *node.light;
        if (!node.morph_weights.empty()) json["weights"] = node.morph_weights;
        if (!node.instances.empty())
            extension(json, instancing_extension)["attributes"] = write_instances(node.instances);
        if (Json settings = write_settings(node.settings); !settings.empty())
            json["extras"]["sconce"] = std::move(settings);
        return json;
    }

    /// In glTF a node with a matrix has no other transform and no animation, so the matrix may need a node of its own.
    void attach(Index index) {
        const Node& node = scene_.nodes[index];
        if (node.matrix != glm::dmat4{1}) {
            if (moving_[index] || node.transform.matrix() != glm::dmat4{1})
                index = add("nodes", {{"children", Json::array({index})}});
            root_["nodes"][index]["matrix"] = numbers_of(node.matrix);
        }
        (node.parent ? root_["nodes"][*node.parent]["children"] : root_["scenes"][0]["nodes"]).push_back(index);
    }

    Json write_animation(const Animation& animation) {
        Json json = named(animation.name);
        for (const Channel& channel : animation.channels) {
            const Format format{.rows = pick(channel.property, {3u, 4u, 3u, 1u})};
            const auto* first = reinterpret_cast<const uint8_t*>(channel.values.data());
            const Array values =
                Array::owning(format, {first, first + channel.values.size() * sizeof(float)}, format.size());
            const Json sampler{{"input", accessor(channel.times, Target::none, true)},
                               {"output", add_accessor(asset_, values, {})},
                               {"interpolation", pick(channel.interpolation, {"STEP", "LINEAR", "CUBICSPLINE"})}};
            const char* path = pick(channel.property, {"translation", "rotation", "scale", "weights"});
            json["channels"].push_back(
                {{"sampler", append(json["samplers"], sampler)}, {"target", {{"node", channel.node}, {"path", path}}}});
        }
        return json;
    }

    Asset& asset_;
    Json& root_;
    const Scene& scene_;
    const std::vector<bool> moving_ = moving_nodes(scene_);
    std::map<Index, Index> images_;  ///< those of the scene that materials use, and their places in the file
};

}  // namespace

void export_scene(Asset& asset, const Scene& scene) { Exporter{asset, scene}.run(); }

}  // namespace sconce::gltf

#include "io/gltf/bake.hpp"

#include <nlohmann/json.hpp>

#include "image/light_levels.hpp"
#include "io/gltf/edit.hpp"
#include "io/gltf/probe_grids.hpp"
#include "io/gltf/reflection_probes.hpp"
#include "io/images/codecs.hpp"

namespace sconce::gltf {
namespace {

constexpr size_t most_padding = 64;

/// The file that the asset has for this very sky, or else a new one. Compressing it again would lose more each time.
Bytes file_for_sky(const Asset& asset, Image sky, ImageFormat format) {
    if (const Field stored = asset.root().extension(bake_extension)["environmentTexture"]) {
        const ByteSpan file = hdr_file_of(asset, stored);
        if (io::detect_image_format(file) == format && read_hdr_image(asset, stored) == sky)
            return {file.begin(), file.end()};
    }
    // A few pixels may hold most of the light, so they matter more.
    double mean = 0;
    for (const glm::vec4& pixel : sky.pixels)
        mean += brightest(storable(pixel)) / static_cast<double>(sky.pixels.size());
    for (glm::vec4& pixel : sky.pixels) pixel.a = std::fmax(std::sqrt(brightest(storable(pixel)) / mean), 1);
    return io::encode_image(sky, format, {.as_lightmap = true});
}

Json write_lighting(Asset& asset, const BakedLighting& lighting, Bytes sky) {
    Json json{{"lightScale", lighting.light_scale}, {"lightmapPadding", lighting.lightmap_padding}};
    if (lighting.environment_image) {
        json["environmentTexture"] = add_texture(asset, std::move(sky), true, "environment");
    } else if (lighting.environment_color) {
        json["environmentColor"] = *lighting.environment_color;
    }
    if (lighting.sun) {
        json["sun"] = {{"direction", lighting.sun->direction},
                       {"illuminance", lighting.sun->lux},
                       {"mode", name_of(lighting.sun_mode)}};
    }
    return json;
}

BakedLighting read_lighting(const Asset& asset, const Field& field, const SceneOptions& options) {
    BakedLighting lighting;
    lighting.light_scale = read_amount(field["lightScale"], 1);
    lighting.lightmap_padding = field["lightmapPadding"].optional_index(most_padding + 1).value_or(1);
    if (const Field texture = field["environmentTexture"]) {
        lighting.environment_image = options.images ? read_hdr_image(asset, texture) : Image{};
    } else if (const Field color = field["environmentColor"]) {
        if (color.size() != 3) color.fail("must be 3 numbers");
        lighting.environment_color = {read_amount(color.at(0)), read_amount(color.at(1)), read_amount(color.at(2))};
    }
    if (const Field sun = field["sun"]) {
        const auto direction = sun["direction"].numbers<glm::vec3>();
        if (!std::isnormal(glm::dot(direction, direction))) sun["direction"].fail("must point somewhere");
        lighting.sun = Sun{{direction.x, direction.y, direction.z}, read_amount(sun["illuminance"])};
        if (sun["mode"]) lighting.sun_mode = read_light_mode(sun["mode"]);
    }
    return lighting;
}

/// Its nodes, in the file's atlas and with the meshes that unwrapping gave them.
std::vector<Node> store_nodes(Asset& asset, const Scene& scene) {
    Scene layout{.nodes = scene.nodes, .atlas_size = scene.atlas_size};
    for (const Node& node : layout.nodes) {
        Json& entry = asset.json->at("nodes").at(node.source);
        if (node.mesh) entry["mesh"] = *node.mesh;
        if (node.baked_mode != LightMode::automatic)
            entry["extensions"][bake_extension]["mode"] = name_of(node.baked_mode);
    }
    separate_instances(asset, layout.nodes);
    if (layout.atlas_size > 0) set_atlas(asset, layout);
    return std::move(layout.nodes);
}

/// A bake removes every lightmap in the file, and makes new ones for the default scene alone.
void check_other_scenes(const Asset& asset, const Scene& scene) {
    for (const Node& node : scene.nodes) {
        const Field lightmaps = asset.root()["nodes"].at(node.source).extension(lightmap_extension);
        if (lightmaps && !node.mesh) lightmaps.fail("is outside the default scene, and a bake would remove it");
    }
}

}  // namespace

const char* name_of(LightMode mode) {
    return std::array{"auto", "baked", "indirect", "realtime"}.at(static_cast<size_t>(mode));
}

LightMode read_light_mode(const Field& field) {
    const auto named = [](LightMode mode) { return std::pair<std::string_view, LightMode>{name_of(mode), mode}; };
    using enum LightMode;
    return field.choice({named(automatic), named(baked), named(indirect), named(realtime)});
}

void load_bake(const Asset& asset, const SceneOptions& options, Scene& scene) {
    const Field root = asset.root();
    const Field extension = versioned_extension(root, bake_extension, bake_version);
    if (!extension) return;
    scene.baked = read_lighting(asset, extension, options);
    for (Node& node : scene.nodes)
        node.baked_mode = read_light_mode(root["nodes"].at(node.source).extension(bake_extension)["mode"]);
}

void store_bake(Asset& asset, const Scene& scene, std::span<const MeshChange> changes, const StoreOptions& options) {
    if (!scene.baked) throw Error{"the scene has not been baked"};
    if (std::ranges::count(hdr_texture_extensions, options.format, &HdrTextureExtension::format) == 0)
        throw Error{"baked light is stored as JPEG, JPEG XL or EXR, and not as " + to_string(options.format)};

    check_other_scenes(asset, scene);

    const std::optional<Image>& sky = scene.baked->environment_image;
    Bytes sky_file = sky ? file_for_sky(asset, *sky, options.format) : Bytes{};

    // In the reverse of the order below, so that each takes the last items of the file's lists.
    for (const char* name : {reflection_probes_extension, probe_grids_extension, bake_extension})
        remove_with_contents(asset, name);
    remove_lightmaps(asset);

    change_meshes(asset, changes);
    store_lightmaps(asset, scene, store_nodes(asset, scene), options);
    add_root_extension(asset, bake_extension, bake_version, write_lighting(asset, *scene.baked, std::move(sky_file)));
    store_probe_grids(asset, scene, options);
    store_reflection_probes(asset, scene, options);
}

}  // namespace sconce::gltf

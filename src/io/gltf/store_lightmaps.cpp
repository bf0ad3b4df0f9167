#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "io/gltf/bake.hpp"
#include "io/gltf/edit.hpp"
#include "io/gltf/stored.hpp"
#include "io/images/lightmap.hpp"

namespace sconce::gltf {
namespace {

/// The textures of the pages that nodes use.
class Pages {
public:
    Pages(Asset& asset, const Scene& scene, std::span<const Node> nodes, ImageFormat format) : scene_{scene} {
        for (const Node& node : nodes) {
            for (const std::optional<Lightmap>& lightmap : node.lightmaps) {
                if (lightmap) note(*lightmap);
            }
        }
        // So that the JPEG's ordinary picture, times the intensity, is the light as nearly as it can be.
        if (format == ImageFormat::jpeg) unit_ = measure_light(scene.lightmap_images).white;
        encode(asset, format);
    }

    /// The lux that a texel of 1 stands for.
    [[nodiscard]] float unit() const { return unit_; }
    /// Null for an image without pixels, like the next.
    [[nodiscard]] Json light(Index image) const { return find(false, image); }
    [[nodiscard]] Json direction(Index image) const { return find(true, image); }

private:
    struct Page {
        Index light;  ///< the image itself, or the one whose directions it holds
        Json texture;
    };
    using Key = std::pair<bool, Index>;  ///< whether it holds directions, and its image

    void note(const Lightmap& lightmap) {
        const auto note_side = [&](Index light, std::optional<Index> direction) {
            if (scene_.lightmap_images.at(light).size.empty()) return;
            pages_.try_emplace({false, light}, light);
            if (direction) pages_.try_emplace({true, *direction}, light);
        };
        note_side(lightmap.texture.image, lightmap.direction ? std::optional{lightmap.direction->image} : std::nullopt);
        if (lightmap.back_image) note_side(*lightmap.back_image, lightmap.back_direction_image);
    }

    void encode(Asset& asset, ImageFormat format) {
        const std::vector<std::pair<Key, Page>> jobs{pages_.begin(), pages_.end()};
        std::vector<Bytes> files(jobs.size());
        parallel_for(jobs.size(), [&](size_t i) {
            const auto [is_direction, image] = jobs[i].first;
            const Image& light = scene_.lightmap_images[jobs[i].second.light];
            files[i] = is_direction ? io::encode_directions(scene_.images.at(image), light, format)
                                    : io::encode_lightmap(light, format, {.white = unit_});
        });
        auto file = files.begin();
        for (auto& [key, page] : pages_) {
            const std::string name = fmt::format("lightmap {}{}", page.light, key.first ? " directions" : "");
            page.texture = add_texture(asset, std::move(*file++), !key.first, name);
        }
    }

    [[nodiscard]] Json find(bool is_direction, Index image) const {
        const auto page = pages_.find({is_direction, image});
        return page == pages_.end() ? Json{} : page->second.texture;
    }

    const Scene& scene_;
    std::map<Key, Page> pages_;
    float unit_ = 1;
};

Json write_binding(Asset& asset, const Lightmap& lightmap, const Pages& pages, ImageFormat format) {
    const Json light = pages.light(lightmap.texture.image);
    if (light.is_null()) throw Error{"a lightmap has no pixels"};
    Json binding{{"lightmapTexture", texture_info(asset, light, lightmap.texture)},
                 {"intensity", lightmap.intensity * pages.unit()}};
    if (format == ImageFormat::jpeg) binding["encoding"] = "srgb";
    if (lightmap.direction)
        binding["directionTexture"] =
            texture_info(asset, pages.direction(lightmap.direction->image), *lightmap.direction);
    if (lightmap.back_image && !pages.light(*lightmap.back_image).is_null()) {
        Json& back = binding["extensions"][bake_extension];
        back["backTexture"] = pages.light(*lightmap.back_image);
        if (lightmap.back_direction_image)
            back["backDirectionTexture"] = pages.direction(*lightmap.back_direction_image);
    }
    return binding;
}

/// An attribute that has its default value for all instances is left out.
void write_instances(Asset& asset, const Node& node) {
    const auto write = [&]<typename Value>(const char* name, Value usual, const auto& value_of) {
        std::vector<Value> values(node.instances.size());
        std::ranges::transform(node.instances, values.begin(), value_of);
        const auto attributes = [&]() -> Json& {
            return asset.json->at("nodes").at(node.source)["extensions"][instancing_extension]["attributes"];
        };
        if (!attributes().contains(name) && std::ranges::count(values, usual) == std::ssize(values)) return;
        const Index accessor = add_accessor(asset, Array::of<Value>(values), {});
        attributes()[name] = accessor;
    };
    const auto parts = [](const Instance& instance) { return UvParts{instance.lightmap_transform}; };
    write("_LIGHTMAP_OFFSET", glm::vec2{0}, [&](const Instance& instance) { return parts(instance).offset; });
    write("_LIGHTMAP_SCALE", glm::vec2{1}, [&](const Instance& instance) { return parts(instance).scale; });
    write("_LIGHTMAP_ROTATION", 0.0f, [&](const Instance& instance) { return parts(instance).rotation; });
    write("_LIGHTMAP_INTENSITY", 1.0f, [](const Instance& instance) { return instance.lightmap_intensity; });
}

}  // namespace

void store_lightmaps(Asset& asset, const Scene& scene, std::span<const Node> nodes, const StoreOptions& options) {
    const Pages pages{asset, scene, nodes, options.format};
    for (const Node& node : nodes) {
        Json bindings;
        for (size_t i = 0; i < node.lightmaps.size(); ++i) {
            if (node.lightmaps[i])
                bindings.emplace_back(write_binding(asset, *node.lightmaps[i], pages, options.format))["primitive"] = i;
        }
        if (bindings.empty()) continue;
        declare_extension(asset, lightmap_extension);
        asset.json->at("nodes").at(node.source)["extensions"][lightmap_extension]["lightmaps"] = std::move(bindings);
        if (!node.instances.empty()) write_instances(asset, node);
    }
}

}  // namespace sconce::gltf

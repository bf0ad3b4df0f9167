// Lightmaps as loose files with an index, for engines that do not read them from glTF.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "io/gltf/bake.hpp"
#include "io/gltf/edit.hpp"
#include "io/images/codecs.hpp"

namespace sconce::gltf {
namespace fs = std::filesystem;

namespace {

constexpr const char* index_name = "lightmaps.json";
constexpr const char* index_kind = "Sconce lightmaps";
constexpr size_t index_version = 1;

/// The pages of an earlier call, which a new one replaces.
std::set<std::string> files_listed_in(const fs::path& index) {
    if (!fs::exists(fs::symlink_status(index))) return {};
    std::set<std::string> names;
    try {
        const Json json = io::parse_json(io::as_text(read_file(index)));
        for (const Field& name : Field{json}["files"].items()) {
            if (name.text().starts_with("lightmap-") && !fs::path{name.text()}.has_parent_path())
                names.emplace(name.text());
        }
        if (Field{json}["kind"].is(index_kind)) return names;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): then it is not one either
    }
    throw Error{index.string() + " is not an index of Sconce's, and stays as it is: choose another folder"};
}

class LoosePages {
public:
    LoosePages(const Asset& asset, const fs::path& folder)
        : asset_{asset}, folder_{folder}, replaceable_{files_listed_in(folder / index_name)} {}

    /// Gives `entry` the name of the file for a textureInfo, unless that is absent.
    void add(const Field& info, const char* key, const char* suffix, Json& entry) {
        if (!info) return;
        const Index image = source_of(info["index"].lookup(asset_.root()["textures"])).index(asset_.images.size());
        if (!names_.contains(image)) {
            const ByteSpan file = asset_.image(image);
            names_[image] = free_name(suffix + io::file_type_of(file).value_or(io::FileType{}).extension);
            batch_.add(folder_ / names_[image], {file});
        }
        entry[key] = names_[image];
    }

    std::vector<fs::path> commit(const Json& bindings) {
        const Json index{{"kind", index_kind}, {"version", index_version}, {"files", taken_}, {"bindings", bindings}};
        batch_.add(folder_ / index_name, {io::as_bytes(index.dump(2)), io::as_bytes("\n")});
        batch_.commit();
        std::error_code ignored;
        for (const std::string& name : replaceable_) {
            if (!taken_.contains(name)) fs::remove(folder_ / name, ignored);
        }
        std::vector<fs::path> files{folder_ / index_name};
        for (const std::string& name : taken_) files.push_back(folder_ / name);
        return files;
    }

private:
    std::string free_name(const std::string& ending) {
        for (size_t number = 0;; ++number) {
            std::string name = fmt::format("lightmap-{}{}", number, ending);
            const bool is_foreign = fs::exists(fs::symlink_status(folder_ / name)) && !replaceable_.contains(name);
            if (!is_foreign && taken_.insert(name).second) return name;
        }
    }

    const Asset& asset_;
    fs::path folder_;
    std::set<std::string> replaceable_;
    std::set<std::string> taken_;
    std::map<Index, std::string> names_;
    io::FileBatch batch_;
};

/// For the node's only copy, or for each of its instances.
Json places_of(const Node& node, const Lightmap& lightmap) {
    Json places;
    for (const Instance& instance : node.instances.empty() ? std::vector<Instance>(1) : node.instances) {
        const UvParts parts{instance.lightmap_transform * glm::mat3{lightmap.texture.transform}};
        Json& place =
            places.emplace_back(Json{{"offset", numbers_of(parts.offset)}, {"scale", numbers_of(parts.scale)}});
        if (parts.rotation != 0) place["rotation"] = parts.rotation;
    }
    return places;
}

}  // namespace

std::vector<fs::path> save_lightmaps(const Asset& asset, const fs::path& folder) {
    LoosePages pages{asset, folder};
    Json entries = Json::array();
    for (const Node& node : load(asset, {.images = false, .complete_vertices = false}).nodes) {
        if (node.lightmaps.empty()) continue;
        const Field bindings = asset.root()["nodes"].at(node.source).extension(lightmap_extension)["lightmaps"];
        for (const Field& binding : bindings.items()) {
            const size_t primitive = binding["primitive"].integer();
            const std::optional<Lightmap>& lightmap = node.lightmaps[primitive];
            if (!lightmap) continue;
            Json& entry = entries.emplace_back(Json{{"node", node.source},
                                                    {"name", node.name},
                                                    {"mesh", *node.mesh},
                                                    {"primitive", primitive},
                                                    {"texCoord", lightmap->texture.texcoord},
                                                    {"intensity", lightmap->intensity},
                                                    {"places", places_of(node, *lightmap)}});
            const Field back = binding.extension(bake_extension);
            pages.add(binding["lightmapTexture"], "image", "", entry);
            pages.add(binding["directionTexture"], "directionImage", "-direction", entry);
            pages.add(back["backTexture"], "backImage", "-back", entry);
            pages.add(back["backDirectionTexture"], "backDirectionImage", "-back-direction", entry);
        }
    }
    return pages.commit(entries);
}

}  // namespace sconce::gltf

#include "io/gltf/asset.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace sconce::gltf {

Asset::Asset() : json{std::make_unique<Json>()} {}

Asset::Asset(const Asset& other)
    : path{other.path},
      json{std::make_unique<Json>(*other.json)},
      buffers{other.buffers},
      images{other.images},
      attachments{other.attachments},
      side_files{other.side_files},
      storage_{other.storage_} {}

Asset& Asset::operator=(Asset&& other) noexcept = default;
Asset::~Asset() = default;

ByteSpan Asset::keep(Bytes bytes) { return *storage_.emplace_back(std::make_shared<const Bytes>(std::move(bytes))); }

ByteSpan Asset::range(const Field& view) const {
    const ByteSpan buffer = buffers[view["buffer"].index(buffers.size())];
    const size_t offset = view["byteOffset"].integer(0);
    const size_t length = view["byteLength"].integer();
    if (offset + length > buffer.size()) {
        view.fail(fmt::format("ends at byte {}, but its buffer has {}", offset + length, buffer.size()));
    }
    return buffer.subspan(offset, length);
}

ByteSpan Asset::image(size_t index) const {
    const Field image = root()["images"].at(index);
    return image["uri"] ? images[index] : range(image["bufferView"].lookup(root()["bufferViews"]));
}

bool Asset::is_required(std::string_view extension) const {
    return std::ranges::any_of(root()["extensionsRequired"].items(),
                               [&](const Field& name) { return name.text() == extension; });
}

bool is_known_extension(std::string_view name) {
    static constexpr std::string_view known[] = {
        atlas_extension,
        draco_extension,
        instancing_extension,
        meshopt_extensions[0],
        meshopt_extensions[1],
        "EXT_texture_webp",
        "KHR_lights_punctual",
        "KHR_materials_emissive_strength",
        "KHR_materials_ior",
        "KHR_materials_specular",
        "KHR_materials_transmission",
        "KHR_materials_unlit",
        "KHR_mesh_quantization",
        "KHR_texture_basisu",
        "KHR_texture_transform",
        "MOZ_lightmap",
    };
    return std::ranges::count(known, name) + std::ranges::count(lighting_extensions, name) +
               std::ranges::count(hdr_texture_extensions, name, &HdrTextureExtension::name) >
           0;
}

void for_each_member(Json& json, std::string_view key, const std::function<void(Json&)>& visit) {
    if (!json.is_structured()) return;
    for (auto child = json.begin(); child != json.end(); ++child) {
        if (json.is_object() && child.key() == key) {
            visit(*child);
        } else if (json.is_array() || child.key() != "extras") {
            for_each_member(*child, key, visit);
        }
    }
}

}  // namespace sconce::gltf

#include <nlohmann/json.hpp>

#include "io/gltf/edit.hpp"
#include "io/gltf/glb.hpp"
#include "io/gltf/pack.hpp"
#include "io/gltf/side_files.hpp"
#include "io/gltf/uri.hpp"
#include "io/images/codecs.hpp"

namespace sconce::gltf {
namespace fs = std::filesystem;

namespace {

std::string media_type_of(ByteSpan image, std::string_view uri) {
    if (const auto type = io::file_type_of(image)) return type->media_type;
    if (is_data_uri(uri)) return std::string{data_uri_type(uri)};
    const std::string extension = io::lowercase_extension(uri);
    return extension.empty() ? "application/octet-stream" : "image/" + extension.substr(1);
}

void embed_images(Asset& asset) {
    std::map<const uint8_t*, Index> views;
    for (size_t i = 0; i < asset.images.size(); ++i) {
        if (!asset.root()["images"].at(i)["uri"]) continue;
        const ByteSpan bytes = asset.images[i];
        if (bytes.empty()) throw Error{asset.path.string() + ": images[" + std::to_string(i) + "] is empty"};
        if (!views.contains(bytes.data())) views[bytes.data()] = add_view(asset, bytes);
        Json& image = (*asset.json)["images"][i];
        image.emplace("mimeType", media_type_of(bytes, image["uri"].get_ref<const std::string&>()));
        image["bufferView"] = views[bytes.data()];
        image.erase("uri");
    }
}

/// An image stays in its view if the view cannot be removed, or has a name or extras of its own.
bool can_leave_view(const Field& view) { return !view["name"] && !view["extras"] && !view["extensions"]; }

void extract_images(Asset& asset, SideFiles& side_files) {
    const bool can_remove_views = can_renumber(asset);
    std::set<Index> old_views;
    for (size_t i = 0; i < asset.images.size(); ++i) {
        const Field field = asset.root()["images"].at(i);
        const ByteSpan bytes = asset.image(i);
        const auto type = io::file_type_of(bytes);
        const fs::path name = uri_to_path(field["uri"].text("")).value_or("");
        if (!type && name.empty()) continue;
        if (!field["uri"]) {
            if (!can_remove_views || !can_leave_view(field["bufferView"].lookup(asset.root()["bufferViews"]))) continue;
            old_views.insert(field["bufferView"].integer());
        }
        Json& image = (*asset.json)["images"][i];
        image["uri"] = side_files.add(bytes, name, type ? type->extension : name.extension().string());
        image.erase("bufferView");
    }
    if (!old_views.empty()) remove_unused(asset, {}, old_views);
}

void copy_attachments(Asset& asset, SideFiles& side_files) {
    if (asset.attachments.empty()) return;
    for_each_member(*asset.json, "extensions", [&](Json& extensions) {
        for_each_member(extensions, "uri", [&](Json& uri) {
            const auto file =
                uri.is_string() ? asset.attachments.find(uri.get<std::string>()) : asset.attachments.end();
            if (file == asset.attachments.end()) return;
            const fs::path name = *uri_to_path(file->first);
            uri = side_files.add(file->second, name, name.extension().string());
        });
    });
}

}  // namespace

std::vector<fs::path> save(Asset asset, const fs::path& path) {
    if (!is_gltf_path(path)) throw Error{path.string() + ": a scene's name must end in .glb or .gltf"};
    const bool binary = io::lowercase_extension(path) == ".glb";
    io::FileBatch batch;
    SideFiles side_files{asset, path, batch};
    copy_attachments(asset, side_files);
    binary ? embed_images(asset) : extract_images(asset, side_files);
    const Bytes buffer = pack_buffers(asset);
    if (binary) {
        write_glb(batch, path, {io::as_bytes(asset.json->dump()), buffer});
    } else {
        const fs::path name = path.filename().replace_extension(".bin");
        if (!buffer.empty()) (*asset.json)["buffers"][0]["uri"] = side_files.add(buffer, name, ".bin");
        batch.add(path, {io::as_bytes(asset.json->dump(2)), io::as_bytes("\n")});
    }
    batch.commit();

    std::vector<fs::path> files = side_files.written();
    files.insert(files.begin(), path);
    return files;
}

}  // namespace sconce::gltf

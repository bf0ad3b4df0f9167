#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "io/gltf/asset.hpp"
#include "io/gltf/glb.hpp"
#include "io/gltf/meshopt.hpp"
#include "io/gltf/uri.hpp"

namespace sconce::gltf {
namespace {

constexpr size_t max_uri_in_message = 100;

void check_requirements(const Field& root) {
    const std::string_view version = root["asset"]["version"].text();
    if (!version.starts_with("2.")) throw Error{fmt::format("is glTF {:.20}, not 2.0", version)};
    if (const std::string_view least = root["asset"]["minVersion"].text("2.0"); least != "2.0") {
        throw Error{fmt::format("needs a reader of glTF {:.20}, and Sconce reads 2.0", least)};
    }
    for (const Field& name : root["extensionsUsed"].items()) std::ignore = name.text();
    for (const Field& name : root["extensionsRequired"].items()) {
        if (!is_known_extension(name.text())) {
            throw Error{fmt::format("requires the extension {:.100}, which Sconce does not support", name.text())};
        }
    }
}

/// A file that is named twice is read once.
ByteSpan read_side_file(Asset& asset, const std::filesystem::path& path) {
    const auto [entry, is_new] = asset.side_files.try_emplace(io::real_path(path));
    if (is_new) entry->second = asset.keep(read_file(path));
    return entry->second;
}

ByteSpan fetch(Asset& asset, const Field& field, const OpenOptions& options) {
    const std::string_view uri = field.text();
    return field.blaming([&] {
        if (is_data_uri(uri)) return asset.keep(decode_data_uri(uri));
        const auto name = uri_to_path(uri);
        if (!name) {
            throw Error{
                fmt::format("{:.{}} is not a relative path, and URLs are never fetched", uri, max_uri_in_message)};
        }
        return read_side_file(asset, io::resolve_beside(asset.path, *name, options));
    });
}

ByteSpan read_buffer(Asset& asset, const Field& buffer, ByteSpan embedded, const OpenOptions& options) {
    const size_t length = buffer["byteLength"].integer();
    const bool placeholder = meshopt_extension(buffer)["fallback"].boolean(false);
    if (!buffer["uri"] && (embedded.empty() || placeholder)) return {};
    const ByteSpan bytes = buffer["uri"] ? fetch(asset, buffer["uri"], options) : embedded;
    if (bytes.size() < length) {
        const std::string_view uri = buffer["uri"].text("data:");
        buffer.fail(fmt::format("is truncated: {} has {} of its {} bytes", is_data_uri(uri) ? "it" : uri, bytes.size(),
                                length));
    }
    return bytes.first(length);
}

/// An extension's "uri" usually names a file, such as a sound or a light's profile, that must travel with the scene.
/// Since it might mean anything, one that leads to no file is left as it is.
void read_attachments(Asset& asset, const OpenOptions& options) {
    for_each_member(*asset.json, "extensions", [&](Json& extensions) {
        for_each_member(extensions, "uri", [&](const Json& uri) {
            const auto name = uri.is_string() ? uri_to_path(uri.get_ref<const std::string&>()) : std::nullopt;
            std::error_code ignored;
            if (!name || !std::filesystem::is_regular_file(asset.path.parent_path() / *name, ignored)) return;
            if (!options.allow_outside_files && !io::is_beside(asset.path, *name)) return;
            asset.attachments[uri.get<std::string>()] = read_side_file(asset, asset.path.parent_path() / *name);
        });
    });
}

}  // namespace

void open(Asset& asset, Bytes file, const OpenOptions& options) {
    if (file.empty()) throw Error{"is empty"};
    const GlbChunks chunks = is_glb(file) ? split_glb(asset.keep(std::move(file))) : GlbChunks{.json = file};
    *asset.json = io::parse_json(io::as_text(chunks.json));
    const Field root = asset.root();
    check_requirements(root);

    for (const Field& buffer : root["buffers"].items()) {
        asset.buffers.push_back(
            read_buffer(asset, buffer, asset.buffers.empty() ? chunks.binary : ByteSpan{}, options));
    }
    for (const Field& view : root["bufferViews"].items()) {
        const Field compressed = meshopt_extension(view);
        if (compressed) std::ignore = asset.range(compressed);
        if (!compressed || !asset.buffers[view["buffer"].index(asset.buffers.size())].empty()) {
            std::ignore = asset.range(view);
        }
    }
    for (const Field& image : root["images"].items()) {
        asset.images.push_back(image["uri"] ? fetch(asset, image["uri"], options) : ByteSpan{});
        std::ignore = asset.image(asset.images.size() - 1);
    }
    read_attachments(asset, options);
}

}  // namespace sconce::gltf

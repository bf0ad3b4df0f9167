#include "io/gltf/stored.hpp"

#include <fmt/format.h>
#include <zlib.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "io/gltf/edit.hpp"
#include "io/images/codecs.hpp"
#include "io/images/lightmap.hpp"

namespace sconce::gltf {
namespace {

constexpr size_t texture_extension_version = 1;
constexpr size_t most_zlib_expansion = 1032;

/// Mipmaps would blend charts that lie side by side.
Index clamped_sampler(Asset& asset) {
    return share((*asset.json)["samplers"],
                 {{"magFilter", 9729}, {"minFilter", 9729}, {"wrapS", 33071}, {"wrapT", 33071}});
}

}  // namespace

void add_root_extension(Asset& asset, const char* name, size_t version, Json contents) {
    declare_extension(asset, name);
    contents["version"] = version;
    (*asset.json)["extensions"][name] = std::move(contents);
}

Field versioned_extension(const Field& owner, const char* name, size_t latest) {
    const Field extension = owner.extension(name);
    if (!extension) return extension;
    const size_t version = extension["version"].integer();
    if (version == 0) extension["version"].fail("must be above 0");
    if (version > latest) {
        extension.fail(fmt::format("has version {}, and this Sconce reads up to {}: update Sconce", version, latest));
    }
    return extension;
}

Json add_hdr_image(Asset& asset, const Image& image, const StoreOptions& options, const std::string& name,
                   float most_error) {
    Bytes file = io::encode_lightmap(image, options.format, {.most_error = most_error});
    return add_texture(asset, std::move(file), true, name);
}

ByteSpan hdr_file_of(const Asset& asset, const Field& reference) {
    const Field texture = reference["index"].lookup(asset.root()["textures"]);
    const Field source = hdr_source_of(texture);
    if (!source) texture.fail("has no HDR image");
    return asset.image(source.index(asset.images.size()));
}

Image read_hdr_image(const Asset& asset, const Field& reference, std::optional<Size> expected) {
    const ByteSpan file = hdr_file_of(asset, reference);
    return reference.blaming([&] {
        if (const Size size = io::measure_image(file); size != expected.value_or(size)) {
            throw Error{fmt::format("its image is {}, but must be {}", to_string(size), to_string(*expected))};
        }
        return decode_light(file, {.high_dynamic_range = true});
    });
}

Json add_data(Asset& asset, ByteSpan bytes) {
    uLongf size = compressBound(bytes.size());
    Bytes stream(size);
    if (compress(stream.data(), &size, bytes.data(), bytes.size()) != Z_OK) throw std::bad_alloc{};
    stream.resize(size);
    return {{"bufferView", add_view(asset, asset.keep(std::move(stream)))}};
}

Bytes read_data(const Asset& asset, const Field& reference, size_t size) {
    const ByteSpan stream = asset.range(reference["bufferView"].lookup(asset.root()["bufferViews"]));
    Bytes bytes(size / most_zlib_expansion > stream.size() ? 0 : size);
    uLongf found = bytes.size();
    if (uncompress(bytes.data(), &found, stream.data(), stream.size()) != Z_OK || found != size) {
        reference.fail(fmt::format("is damaged: it must be a zlib stream of {} bytes", size));
    }
    return bytes;
}

Json add_texture(Asset& asset, Bytes file, bool high_dynamic_range, const std::string& name) {
    const ImageFormat format = io::detect_image_format(file).value();
    const Index image = add_image(asset, std::move(file), name);
    Json texture{{"sampler", clamped_sampler(asset)}};
    if (format == ImageFormat::png || format == ImageFormat::jpeg) texture["source"] = image;
    for (const auto& extension : hdr_texture_extensions) {
        if (!high_dynamic_range || extension.format != format) continue;
        declare_extension(asset, extension.name);
        texture["extensions"][extension.name] = {{"version", texture_extension_version}, {"source", image}};
    }
    return {{"index", append((*asset.json)["textures"], std::move(texture))}};
}

Field hdr_source_of(const Field& texture) {
    for (const auto& [format, name] : hdr_texture_extensions) {
        const Field extension = versioned_extension(texture, name, texture_extension_version);
        if (!extension) continue;
        if (!extension["source"]) extension["source"].fail("is missing");
        return extension["source"];
    }
    return texture.extension(hdr_texture_extensions[0].name);
}

Image decode_light(ByteSpan file, const LightDecoding& decoding) {
    ImageFile decoded = io::decode_image(file, decoding.encoding);
    if (decoding.high_dynamic_range && !decoded.high_dynamic_range) {
        throw Error{
            fmt::format("is a plain {}, with no gain map or floats: bake again, and keep it from image optimizers",
                        to_string(decoded.format))};
    }
    Image image = std::move(decoded.image);
    for (glm::vec4& texel : image.pixels) {
        const glm::vec3 color = glm::vec3{texel} / (decoding.divide_by_alpha && texel.a > 0 ? texel.a : 1);
        texel = {std::isfinite(color.r + color.g + color.b) ? glm::max(color, 0.0f) : glm::vec3{0}, 1};
    }
    return image;
}

void remove_with_contents(Asset& asset, const char* name) {
    Json removed = remove_extension(asset, name);
    remove_unused(asset, {}, references(asset, removed, "bufferView", "bufferViews"));
    remove_unused_textures(asset, references(asset, removed, "index", "textures"));
    for (const auto& [format, extension] : hdr_texture_extensions) {
        const auto uses = [&](const Field& texture) { return bool{texture.extension(extension)}; };
        if (std::ranges::none_of(asset.root()["textures"].items(), uses)) remove_extension(asset, extension);
    }
}

}  // namespace sconce::gltf

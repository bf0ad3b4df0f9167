// What Sconce's own extensions store in a file: a version, images and binary data.
//
// Each `add_` returns a reference to put anywhere in the extension, and ends the life of Fields. Removing the extension
// finds those references by their keys, "index" and "bufferView": use neither key for anything else.
#pragma once

#include "io/gltf/asset.hpp"

namespace sconce::gltf {

/// Puts `contents` and the version under the root's "extensions", and lists the extension as used.
void add_root_extension(Asset& asset, const char* name, size_t version, Json contents);
/// The extension of `owner`, which may be absent. Throws if its version is later than `latest`.
Field versioned_extension(const Field& owner, const char* name, size_t latest);

/// Light of any range, as a texture in the format of `options`. It comes back within `most_error` on average, at every
/// brightness down to 1/10,000 of its usual one. Alpha says how much a pixel matters, and comes back as 1.
Json add_hdr_image(Asset& asset, const Image& image, const StoreOptions& options, const std::string& name,
                   float most_error);
/// The pixels are finite and not negative. Throws, before decoding, unless the image has the `expected` size.
Image read_hdr_image(const Asset& asset, const Field& reference, std::optional<Size> expected = {});
ByteSpan hdr_file_of(const Asset& asset, const Field& reference);

/// Exact bytes, as a zlib stream in a buffer view.
Json add_data(Asset& asset, ByteSpan bytes);
/// Throws unless there are exactly `size` bytes. A size that the stream could not hold is refused before allocating.
Bytes read_data(const Asset& asset, const Field& reference, size_t size);

/// A texture for a PNG, JPEG, UltraHDR, JPEG XL or EXR file, as {"index": N}. It is filtered linearly and clamped.
Json add_texture(Asset& asset, Bytes file, bool high_dynamic_range, const std::string& name);
/// The "source" of a texture's HDR extension, if it has one.
Field hdr_source_of(const Field& texture);
/// How to read an image as light.
struct LightDecoding {
    Encoding encoding = Encoding::srgb;
    bool divide_by_alpha = false;
    bool high_dynamic_range = false;  ///< whether the file is to be refused otherwise
};
/// Opaque, finite and not negative.
Image decode_light(ByteSpan file, const LightDecoding& decoding);

/// Takes an extension off the file, with the textures and data that only it used.
void remove_with_contents(Asset& asset, const char* name);

}  // namespace sconce::gltf

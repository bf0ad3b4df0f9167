// Images to and from the bytes of their files. Errors give the cause, and leave it to the caller to name the file.
#pragma once

#include <variant>

#include "io/files.hpp"

namespace sconce::io {

/// RGBA codes of 16 bits.
using WordImage = BasicImage<glm::u16vec4>;

struct DecodedImage {
    std::variant<ByteImage, WordImage, Image> pixels;  ///< the file's codes, or linear light
    uint32_t bits = 8;
    bool foreign_colors = false;  ///< as in ImageFile, like the next
    std::optional<ByteImage> ordinary;
};

struct FileType {
    std::string media_type;
    std::string extension;  ///< with its dot
};

/// By the first bytes.
std::optional<ImageFormat> detect_image_format(ByteSpan bytes);
bool is_ktx2(ByteSpan bytes);
/// Of the formats above and KTX2.
std::optional<FileType> file_type_of(ByteSpan image);
/// From the header alone.
Size measure_image(ByteSpan bytes);
/// For textures: 8-bit codes come straight from the file, and a JPEG's gain map and orientation are ignored.
ByteImage decode_codes(ByteSpan bytes);
ImageFile decode_image(ByteSpan bytes, Encoding encoding);
Bytes encode_image(const Image& image, ImageFormat format, const ImageOptions& options);

// For the codecs

/// Throws if the size is empty or over the limit. Call it before allocating.
Size checked_size(int64_t width, int64_t height);
/// Whether an ICC profile describes something other than sRGB. An empty or damaged one does not.
bool is_foreign_profile(ByteSpan icc);
/// sRGB codes.
WordImage to_words(const Image& image);

Size measure_png(ByteSpan bytes);
Size measure_jpeg(ByteSpan bytes);
Size measure_webp(ByteSpan bytes);
Size measure_exr(ByteSpan bytes);
Size measure_radiance(ByteSpan bytes);
Size measure_jpeg_xl(ByteSpan bytes);

DecodedImage decode_png(ByteSpan bytes);
DecodedImage decode_jpeg(ByteSpan bytes);
DecodedImage decode_webp(ByteSpan bytes);
DecodedImage decode_exr(ByteSpan bytes);
DecodedImage decode_radiance(ByteSpan bytes);
DecodedImage decode_jpeg_xl(ByteSpan bytes);

Bytes encode_png(const Image& image, const ImageOptions& options);
Bytes encode_jpeg(const Image& image, const ImageOptions& options);
Bytes encode_webp(const Image& image, const ImageOptions& options);
Bytes encode_exr(const Image& image, const ImageOptions& options);
Bytes encode_radiance(const Image& image, const ImageOptions& options);
Bytes encode_jpeg_xl(const Image& image, const ImageOptions& options);

inline constexpr int default_jpeg_quality = 95;

/// Lossless and opaque, for floats that use only the first `mantissa_bits`.
Bytes encode_jpeg_xl_floats(const Image& image, uint32_t mantissa_bits);
Bytes encode_png_codes(const ByteImage& codes);

// One plain JPEG image, whatever its metadata says.
ByteImage decode_jpeg_codes(ByteSpan bytes);
Bytes encode_jpeg_codes(const ByteImage& codes, const ImageOptions& options);

}  // namespace sconce::io

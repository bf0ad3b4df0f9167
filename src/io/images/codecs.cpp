#include "io/images/codecs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "io/images/lightmap.hpp"

namespace sconce {
namespace io {
namespace {

using namespace std::string_view_literals;

constexpr int64_t max_side = 65535;
constexpr int64_t max_pixels = int64_t{16384} * 16384;
constexpr float max_word = 65535;

struct Codec {
    const char* name;
    Size (*measure)(ByteSpan);
    DecodedImage (*decode)(ByteSpan);
    Bytes (*encode)(const Image&, const ImageOptions&);
};

const Codec& codec_of(ImageFormat format) {
    static constexpr std::array<Codec, 6> codecs{{
        {"PNG", measure_png, decode_png, encode_png},
        {"JPEG", measure_jpeg, decode_jpeg, encode_jpeg},
        {"WebP", measure_webp, decode_webp, encode_webp},
        {"EXR", measure_exr, decode_exr, encode_exr},
        {"Radiance HDR", measure_radiance, decode_radiance, encode_radiance},
        {"JPEG XL", measure_jpeg_xl, decode_jpeg_xl, encode_jpeg_xl},
    }};
    return codecs.at(static_cast<size_t>(format));
}

ImageFormat required_format(ByteSpan bytes) {
    if (const auto format = detect_image_format(bytes)) return *format;
    throw Error{bytes.empty() ? "is empty" : "is not a PNG, JPEG, WebP, EXR, Radiance HDR or JPEG XL image"};
}

template <typename Work>
auto reading_as(ImageFormat format, const Work& work) {
    return blaming("cannot be read as " + to_string(format), work);
}

Image words_to_image(const WordImage& codes, Encoding encoding) {
    Image image{codes.size};
    std::ranges::transform(codes.pixels, image.pixels.begin(), [&](glm::vec4 code) {
        const glm::vec4 value = code / max_word;
        if (encoding == Encoding::linear) return value;
        return glm::vec4{srgb_to_linear(value.r), srgb_to_linear(value.g), srgb_to_linear(value.b), value.a};
    });
    return image;
}

}  // namespace

std::optional<ImageFormat> detect_image_format(ByteSpan bytes) {
    const std::string_view text = as_text(bytes);
    if (text.starts_with("\x89PNG")) return ImageFormat::png;
    if (text.starts_with("\xff\xd8")) return ImageFormat::jpeg;
    if (text.starts_with("RIFF") && text.substr(0, 12).ends_with("WEBP")) return ImageFormat::webp;
    if (text.starts_with("v/1\x01")) return ImageFormat::exr;
    if (text.starts_with("#?")) return ImageFormat::radiance;
    if (text.starts_with("\xff\x0a") || text.starts_with("\0\0\0\x0cJXL "sv)) return ImageFormat::jpeg_xl;
    return std::nullopt;
}

bool is_ktx2(ByteSpan bytes) { return as_text(bytes).starts_with("\xabKTX 20"); }

std::optional<FileType> file_type_of(ByteSpan image) {
    static const std::map<ImageFormat, FileType> types{
        {ImageFormat::png, {"image/png", ".png"}},
        {ImageFormat::jpeg, {"image/jpeg", ".jpg"}},
        {ImageFormat::webp, {"image/webp", ".webp"}},
        {ImageFormat::exr, {"image/x-exr", ".exr"}},
        {ImageFormat::radiance, {"image/vnd.radiance", ".hdr"}},
        {ImageFormat::jpeg_xl, {"image/jxl", ".jxl"}},
    };
    if (is_ktx2(image)) return FileType{"image/ktx2", ".ktx2"};
    const auto format = detect_image_format(image);
    return format ? std::optional{types.at(*format)} : std::nullopt;
}

Size measure_image(ByteSpan bytes) {
    const ImageFormat format = required_format(bytes);
    return reading_as(format, [&] { return codec_of(format).measure(bytes); });
}

ByteImage decode_codes(ByteSpan bytes) {
    const ImageFormat format = required_format(bytes);
    DecodedImage decoded = reading_as(format, [&] {
        return format == ImageFormat::jpeg ? DecodedImage{decode_jpeg_codes(bytes)} : codec_of(format).decode(bytes);
    });
    if (auto* codes = std::get_if<ByteImage>(&decoded.pixels)) return std::move(*codes);
    if (auto* linear = std::get_if<Image>(&decoded.pixels)) return to_bytes(*linear, Encoding::srgb);
    const WordImage& words = std::get<WordImage>(decoded.pixels);
    ByteImage codes{words.size};
    std::ranges::transform(words.pixels, codes.pixels.begin(), [](glm::uvec4 word) { return (word + 128u) / 257u; });
    return codes;
}

ImageFile decode_image(ByteSpan bytes, Encoding encoding) {
    ImageFile file{.format = required_format(bytes)};
    DecodedImage decoded = reading_as(file.format, [&] { return codec_of(file.format).decode(bytes); });
    file.bits = decoded.bits;
    file.premultiplied = file.format == ImageFormat::exr;
    file.foreign_colors = decoded.foreign_colors;
    file.ordinary = std::move(decoded.ordinary);
    if (const auto* codes = std::get_if<ByteImage>(&decoded.pixels)) {
        file.image = to_image(*codes, encoding);
    } else if (const auto* words = std::get_if<WordImage>(&decoded.pixels)) {
        file.image = words_to_image(*words, encoding);
    } else {
        file.image = std::get<Image>(std::move(decoded.pixels));
        file.high_dynamic_range = true;
    }
    return file;
}

Bytes encode_image(const Image& image, ImageFormat format, const ImageOptions& options) {
    checked_size(image.size.width, image.size.height);
    if (image.pixels.size() != image.size.area()) throw Error{"the image's size does not match its pixels"};
    if (options.quality && (*options.quality < 1 || *options.quality > 100)) {
        throw Error{"quality must be from 1 to 100"};
    }
    if (options.as_lightmap) return encode_lightmap(image, format);
    return codec_of(format).encode(image, options);
}

Size checked_size(int64_t width, int64_t height) {
    if (width < 1 || height < 1) throw Error{"the image has no pixels"};
    if (width > max_side || height > max_side || width * height > max_pixels) {
        throw Error{fmt::format("{}x{} is over the limit of {} pixels a side and {} in all", width, height, max_side,
                                max_pixels)};
    }
    return {static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
}

WordImage to_words(const Image& image) {
    const auto code = [](float value) { return std::rint(std::fmin(std::fmax(value, 0.0f), 1.0f) * max_word); };
    WordImage words{image.size};
    std::ranges::transform(image.pixels, words.pixels.begin(), [&](const glm::vec4& pixel) {
        return glm::u16vec4{code(linear_to_srgb(pixel.r)), code(linear_to_srgb(pixel.g)), code(linear_to_srgb(pixel.b)),
                            code(pixel.a)};
    });
    return words;
}

}  // namespace io

std::string to_string(ImageFormat format) { return io::codec_of(format).name; }

std::optional<ImageFormat> image_format_of(const std::filesystem::path& path) {
    const std::string extension = io::lowercase_extension(path);
    if (extension == ".png") return ImageFormat::png;
    if (extension == ".jpg" || extension == ".jpeg") return ImageFormat::jpeg;
    if (extension == ".webp") return ImageFormat::webp;
    if (extension == ".exr") return ImageFormat::exr;
    if (extension == ".hdr") return ImageFormat::radiance;
    if (extension == ".jxl") return ImageFormat::jpeg_xl;
    return std::nullopt;
}

ImageFile read_image_file(const std::filesystem::path& path, Encoding encoding) {
    const Bytes bytes = read_file(path);
    return io::blaming(path.string(), [&] { return io::decode_image(bytes, encoding); });
}

Image read_image(const std::filesystem::path& path, Encoding encoding) { return read_image_file(path, encoding).image; }

void write_image(const std::filesystem::path& path, const Image& image, const ImageOptions& options) {
    const auto format = image_format_of(path);
    if (!format) throw Error{path.string() + ": an image's name must end in .png, .jpg, .webp, .exr, .hdr or .jxl"};
    write_file(path, io::blaming(path.string(), [&] { return io::encode_image(image, *format, options); }));
}

}  // namespace sconce

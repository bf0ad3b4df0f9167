#include <turbojpeg.h>

#include "io/images/codecs.hpp"
#include "io/images/jpeg_segments.hpp"
#include "io/images/ultra_hdr.hpp"

namespace sconce::io {
namespace {

constexpr int max_scans = 500;
/// A block of 8x8 pixels takes at least one bit.
constexpr size_t max_pixels_per_byte = 512;

class TurboJpeg {
public:
    explicit TurboJpeg(TJINIT direction) : handle_{tj3Init(direction), tj3Destroy} {
        if (!handle_) throw std::bad_alloc{};
    }

    operator tjhandle() const { return handle_.get(); }

    /// Warnings about stray bytes and odd headers pass, as cameras write those. Warnings about lost pixels do not.
    void check(int status) const {
        if (status == 0) return;
        const std::string message = tj3GetErrorStr(*this);
        const bool lost_pixels = message.starts_with("Premature end") ||
                                 (message.starts_with("Corrupt") && message.find("extraneous") == std::string::npos);
        if (lost_pixels || tj3GetErrorCode(*this) == TJERR_FATAL) throw Error{message};
    }

private:
    std::unique_ptr<void, void (*)(tjhandle)> handle_;
};

/// Exif's orientations 1 to 4 mirror the rows and columns, and 5 to 8 also exchange them.
template <typename Pixel>
BasicImage<Pixel> upright(BasicImage<Pixel> stored, uint32_t orientation) {
    if (orientation < 2 || orientation > 8) return stored;
    const auto [width, height] = stored.size;
    const bool transposed = orientation >= 5;
    const bool mirror_x = orientation % 4 == 2 || orientation % 4 == 3;
    const bool mirror_y = orientation % 4 == 3 || orientation % 4 == 0;
    BasicImage<Pixel> image{transposed ? Size{height, width} : stored.size};
    for (uint32_t y = 0; y < image.size.height; ++y) {
        for (uint32_t x = 0; x < image.size.width; ++x) {
            const uint32_t u = mirror_x ? image.size.width - 1 - x : x;
            const uint32_t v = mirror_y ? image.size.height - 1 - y : y;
            image.at(x, y) = transposed ? stored.at(v, u) : stored.at(u, v);
        }
    }
    return image;
}

bool has_foreign_profile(ByteSpan bytes) {
    const TurboJpeg jpeg{TJINIT_DECOMPRESS};
    jpeg.check(tj3DecompressHeader(jpeg, bytes.data(), bytes.size()));
    uint8_t* profile = nullptr;
    size_t size = 0;
    tj3GetICCProfile(jpeg, &profile, &size);  // Fails if there is none.
    const std::unique_ptr<uint8_t, void (*)(void*)> owner{profile, tj3Free};
    return is_foreign_profile({profile, size});
}

}  // namespace

Size measure_jpeg(ByteSpan bytes) {
    const TurboJpeg jpeg{TJINIT_DECOMPRESS};
    jpeg.check(tj3DecompressHeader(jpeg, bytes.data(), bytes.size()));
    const Size size = checked_size(tj3Get(jpeg, TJPARAM_JPEGWIDTH), tj3Get(jpeg, TJPARAM_JPEGHEIGHT));
    if (const int space = tj3Get(jpeg, TJPARAM_COLORSPACE); space == TJCS_CMYK || space == TJCS_YCCK) {
        throw Error{"it is CMYK, for print: save it as RGB"};
    }
    if (tj3Get(jpeg, TJPARAM_ARITHMETIC) == 0 && size.area() > bytes.size() * max_pixels_per_byte) {
        throw Error{"the file is too short for " + to_string(size) + " pixels"};
    }
    return size;
}

ByteImage decode_jpeg_codes(ByteSpan bytes) {
    ByteImage codes{measure_jpeg(bytes)};
    const TurboJpeg jpeg{TJINIT_DECOMPRESS};
    jpeg.check(tj3Set(jpeg, TJPARAM_SCANLIMIT, max_scans));
    jpeg.check(tj3Decompress8(jpeg, bytes.data(), bytes.size(), &codes.pixels[0].r, 0, TJPF_RGBA));
    return codes;
}

Bytes encode_jpeg_codes(const ByteImage& codes, const ImageOptions& options) {
    const TurboJpeg jpeg{TJINIT_COMPRESS};
    jpeg.check(tj3Set(jpeg, TJPARAM_QUALITY, options.quality.value_or(default_jpeg_quality)));
    jpeg.check(tj3Set(jpeg, TJPARAM_SUBSAMP, TJSAMP_444));
    jpeg.check(tj3Set(jpeg, TJPARAM_OPTIMIZE, 1));
    uint8_t* buffer = nullptr;
    size_t size = 0;
    const int status =
        tj3Compress8(jpeg, &codes.pixels[0].r, codes.size.width, 0, codes.size.height, TJPF_RGBA, &buffer, &size);
    const std::unique_ptr<uint8_t, void (*)(void*)> owner{buffer, tj3Free};
    jpeg.check(status);
    return {buffer, buffer + size};
}

DecodedImage decode_jpeg(ByteSpan bytes) {
    ByteImage codes = decode_jpeg_codes(bytes);
    const uint32_t orientation = exif_orientation(bytes);
    DecodedImage decoded{.foreign_colors = has_foreign_profile(bytes)};
    if (const auto map = read_gain_map(bytes)) {
        decoded.pixels = upright(apply_gain_map(codes, *map), orientation);
        decoded.ordinary = upright(std::move(codes), orientation);
    } else {
        decoded.pixels = upright(std::move(codes), orientation);
    }
    return decoded;
}

Bytes encode_jpeg(const Image& image, const ImageOptions& options) {
    if (!options.high_dynamic_range) return encode_jpeg_codes(to_bytes(image, Encoding::srgb), options);
    const ByteImage* ordinary = options.ordinary;
    if (ordinary != nullptr && ordinary->size != image.size) throw Error{"ordinary must have the image's size"};
    const Bytes base = encode_jpeg_codes(ordinary != nullptr ? *ordinary : to_bytes(image, Encoding::srgb), options);
    // Against the base as a reader will see it, so that the gains also undo its losses.
    const GainMap map = make_gain_map(image, decode_jpeg_codes(base));
    // One code of the map can be worth several percent, so it loses less than the picture does.
    const ImageOptions finer{.quality = (options.quality.value_or(default_jpeg_quality) + 2 * 100 + 2) / 3};
    return join_gain_map(base, encode_jpeg_codes(map.codes, finer), map);
}

}  // namespace sconce::io

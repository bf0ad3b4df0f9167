#include <turbojpeg.h>

#include "io/images/codecs.hpp"

namespace sconce::io {
namespace {

constexpr int default_quality = 95;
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

}  // namespace

Size measure_jpeg(ByteSpan bytes) {
    const TurboJpeg jpeg{TJINIT_DECOMPRESS};
    jpeg.check(tj3DecompressHeader(jpeg, bytes.data(), bytes.size()));
    const Size size = checked_size(tj3Get(jpeg, TJPARAM_JPEGWIDTH), tj3Get(jpeg, TJPARAM_JPEGHEIGHT));
    if (tj3Get(jpeg, TJPARAM_ARITHMETIC) == 0 && size.area() > bytes.size() * max_pixels_per_byte) {
        throw Error{"the file is too short for " + to_string(size) + " pixels"};
    }
    return size;
}

DecodedImage decode_jpeg(ByteSpan bytes) {
    ByteImage codes{measure_jpeg(bytes)};
    const TurboJpeg jpeg{TJINIT_DECOMPRESS};
    jpeg.check(tj3Set(jpeg, TJPARAM_SCANLIMIT, max_scans));
    jpeg.check(tj3Decompress8(jpeg, bytes.data(), bytes.size(), &codes.pixels[0].r, 0, TJPF_RGBA));
    return {std::move(codes)};
}

Bytes encode_jpeg(const Image& image, const ImageOptions& options) {
    const ByteImage codes = to_bytes(image, Encoding::srgb);
    const TurboJpeg jpeg{TJINIT_COMPRESS};
    jpeg.check(tj3Set(jpeg, TJPARAM_QUALITY, options.quality.value_or(default_quality)));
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

}  // namespace sconce::io

#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>

#include "io/images/codecs.hpp"

namespace sconce::io {
namespace {

/// From 0 to 9. The default of 6 is many times slower, for a few percent.
constexpr int lossless_effort = 1;

bool has_foreign_profile(ByteSpan bytes) {
    const WebPData data{bytes.data(), bytes.size()};
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> chunks{WebPDemux(&data), WebPDemuxDelete};
    WebPChunkIterator profile{};
    return chunks && WebPDemuxGetChunk(chunks.get(), "ICCP", 1, &profile) != 0 &&
           is_foreign_profile({profile.chunk.bytes, profile.chunk.size});
}

}  // namespace

Size measure_webp(ByteSpan bytes) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(bytes.data(), bytes.size(), &features) != VP8_STATUS_OK) throw Error{"the header is damaged"};
    if (features.has_animation != 0) throw Error{"it is an animation"};
    return checked_size(features.width, features.height);
}

DecodedImage decode_webp(ByteSpan bytes) {
    ByteImage codes{measure_webp(bytes)};
    const Size size = codes.size;
    if (WebPDecodeRGBAInto(bytes.data(), bytes.size(), &codes.pixels[0].r, size.area() * 4, size.width * 4) ==
        nullptr) {
        throw Error{"the file is truncated or damaged"};
    }
    return {.pixels = std::move(codes), .foreign_colors = has_foreign_profile(bytes)};
}

Bytes encode_webp(const Image& image, const ImageOptions& options) {
    if (image.size.width > WEBP_MAX_DIMENSION || image.size.height > WEBP_MAX_DIMENSION) {
        throw Error{"WebP holds at most " + std::to_string(WEBP_MAX_DIMENSION) + " pixels a side"};
    }
    WebPConfig config;
    WebPPicture picture;
    if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0) throw Error{"libwebp has the wrong version"};
    if (options.quality) config.quality = *options.quality;
    if (!options.quality && WebPConfigLosslessPreset(&config, lossless_effort) == 0)
        throw Error{"libwebp has no such effort"};
    config.exact = 1;  // Keep the colour under transparent pixels.
    config.use_sharp_yuv = 1;

    Bytes bytes;
    picture.use_argb = 1;
    picture.width = image.size.width;
    picture.height = image.size.height;
    picture.custom_ptr = &bytes;
    picture.writer = [](const uint8_t* data, size_t size, const WebPPicture* source) {
        append(*static_cast<Bytes*>(source->custom_ptr), {data, size});
        return 1;
    };
    const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> owner{&picture, WebPPictureFree};
    const ByteImage codes = to_bytes(image, Encoding::srgb);
    if (WebPPictureImportRGBA(&picture, &codes.pixels[0].r, picture.width * 4) == 0 ||
        WebPEncode(&config, &picture) == 0) {
        throw Error{"the WebP encoder failed with code " + std::to_string(picture.error_code)};
    }
    return bytes;
}

}  // namespace sconce::io

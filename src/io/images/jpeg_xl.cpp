#include <jxl/cms.h>
#include <jxl/decode_cxx.h>
#include <jxl/encode_cxx.h>
#include <jxl/thread_parallel_runner_cxx.h>

#include <cmath>

#include "io/images/codecs.hpp"

namespace sconce::io {
namespace {

/// The luminance that becomes 1 in a PQ or HLG picture: reference white in ITU-R BT.2408.
constexpr float white_nits = 203;

JxlThreadParallelRunnerPtr make_threads() {
    return JxlThreadParallelRunnerMake(nullptr, JxlThreadParallelRunnerDefaultNumWorkerThreads());
}

template <typename Pixel>
JxlPixelFormat format_of(uint32_t channel_count) {
    constexpr size_t bytes = sizeof(typename Pixel::value_type);
    return {channel_count, bytes == 1 ? JXL_TYPE_UINT8 : bytes == 2 ? JXL_TYPE_UINT16 : JXL_TYPE_FLOAT};
}

class Decoder {
public:
    explicit Decoder(ByteSpan bytes) {
        expect(JxlDecoderSetParallelRunner(get(), JxlThreadParallelRunner, threads_.get()));
        expect(JxlDecoderSetCms(get(), *JxlGetDefaultCms()));
        expect(JxlDecoderSetUnpremultiplyAlpha(get(), JXL_TRUE));
        expect(JxlDecoderSubscribeEvents(get(), JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE));
        expect(JxlDecoderSetInput(get(), bytes.data(), bytes.size()));
        advance_to(JXL_DEC_BASIC_INFO);
        expect(JxlDecoderGetBasicInfo(get(), &info_));
        size_ = checked_size(info_.xsize, info_.ysize);
        advance_to(JXL_DEC_COLOR_ENCODING);
    }

    [[nodiscard]] Size size() const { return size_; }

    DecodedImage decode() {
        JxlColorEncoding color{.transfer_function = JXL_TRANSFER_FUNCTION_UNKNOWN};  // Stays so with an ICC profile.
        JxlDecoderGetColorAsEncodedProfile(get(), JXL_COLOR_PROFILE_TARGET_ORIGINAL, &color);
        const JxlTransferFunction curve = color.transfer_function;
        const bool in_nits = curve == JXL_TRANSFER_FUNCTION_PQ || curve == JXL_TRANSFER_FUNCTION_HLG;
        const bool linear = in_nits || info_.exponent_bits_per_sample > 0;

        JxlColorEncoding wanted{};
        (linear ? JxlColorEncodingSetToLinearSRGB : JxlColorEncodingSetToSRGB)(&wanted, info_.num_color_channels == 1);
        expect(JxlDecoderSetOutputColorProfile(get(), &wanted, nullptr, 0));
        if (!linear && info_.bits_per_sample <= 8) return {read_pixels<glm::u8vec4>()};
        if (!linear) return {read_pixels<glm::u16vec4>(), info_.bits_per_sample};

        Image image = read_pixels<glm::vec4>();
        if (in_nits) {
            const glm::vec4 scale{glm::vec3{info_.intensity_target / white_nits}, 1};
            for (glm::vec4& pixel : image.pixels) pixel *= scale;
        }
        return {std::move(image), info_.bits_per_sample};
    }

private:
    [[nodiscard]] JxlDecoder* get() const { return decoder_.get(); }

    static void expect(JxlDecoderStatus status, JxlDecoderStatus expected = JXL_DEC_SUCCESS) {
        if (status == expected) return;
        throw Error{status == JXL_DEC_NEED_MORE_INPUT ? "the file is truncated" : "the file is damaged"};
    }

    void advance_to(JxlDecoderStatus event) { expect(JxlDecoderProcessInput(get()), event); }

    template <typename Pixel>
    BasicImage<Pixel> read_pixels() {
        advance_to(JXL_DEC_NEED_IMAGE_OUT_BUFFER);
        BasicImage<Pixel> image{size_};
        const JxlPixelFormat format = format_of<Pixel>(4);
        expect(JxlDecoderSetImageOutBuffer(get(), &format, image.pixels.data(), size_.area() * sizeof(Pixel)));
        advance_to(JXL_DEC_FULL_IMAGE);
        return image;
    }

    JxlThreadParallelRunnerPtr threads_ = make_threads();
    JxlDecoderPtr decoder_ = JxlDecoderMake(nullptr);
    JxlBasicInfo info_{};
    Size size_;
};

void check(JxlEncoderStatus status) {
    if (status != JXL_ENC_SUCCESS) throw Error{"the JPEG XL encoder failed"};
}

Bytes drain(JxlEncoder* encoder) {
    JxlEncoderCloseInput(encoder);
    Bytes bytes;
    Bytes chunk(size_t{1} << 16);
    JxlEncoderStatus status = JXL_ENC_NEED_MORE_OUTPUT;
    while (status == JXL_ENC_NEED_MORE_OUTPUT) {
        uint8_t* end = chunk.data();
        size_t room = chunk.size();
        status = JxlEncoderProcessOutput(encoder, &end, &room);
        append(bytes, {chunk.data(), end});
    }
    check(status);
    return bytes;
}

template <typename Pixel>
auto interleave(const BasicImage<Pixel>& image, uint32_t channel_count) {
    std::vector<typename Pixel::value_type> samples;
    samples.reserve(image.pixels.size() * channel_count);
    for (const Pixel& pixel : image.pixels) {
        for (uint32_t i = 0; i < channel_count; ++i) {
            if (!std::isfinite(pixel[i])) throw Error{"JPEG XL cannot hold NaN or infinity: write an .exr"};
            samples.push_back(pixel[i]);
        }
    }
    return samples;
}

/// Floats are linear, and integers sRGB.
template <typename Pixel>
Bytes write_pixels(const BasicImage<Pixel>& image, bool opaque, std::optional<int> quality,
                   uint32_t bits = sizeof(Pixel) / 4 * 8) {
    using Sample = Pixel::value_type;
    constexpr bool linear = std::is_floating_point_v<Sample>;
    const JxlThreadParallelRunnerPtr threads = make_threads();
    const JxlEncoderPtr encoder = JxlEncoderMake(nullptr);
    check(JxlEncoderSetParallelRunner(encoder.get(), JxlThreadParallelRunner, threads.get()));

    const float distance = quality ? JxlEncoderDistanceFromQuality(*quality) : 0;
    JxlBasicInfo info;
    JxlEncoderInitBasicInfo(&info);
    info.xsize = image.size.width;
    info.ysize = image.size.height;
    info.bits_per_sample = bits;
    info.exponent_bits_per_sample = linear ? 8 : 0;
    info.uses_original_profile = distance == 0;
    if (!opaque) {
        info.num_extra_channels = 1;
        info.alpha_bits = info.bits_per_sample;
        info.alpha_exponent_bits = info.exponent_bits_per_sample;
    }
    check(JxlEncoderSetBasicInfo(encoder.get(), &info));
    JxlColorEncoding color{};
    (linear ? JxlColorEncodingSetToLinearSRGB : JxlColorEncodingSetToSRGB)(&color, JXL_FALSE);
    check(JxlEncoderSetColorEncoding(encoder.get(), &color));

    JxlEncoderFrameSettings* settings = JxlEncoderFrameSettingsCreate(encoder.get(), nullptr);
    check(JxlEncoderSetFrameDistance(settings, distance));
    check(JxlEncoderSetFrameLossless(settings, distance == 0));
    // Lossless at the default effort of 7 is many times slower, for a few percent.
    if (distance == 0) check(JxlEncoderFrameSettingsSetOption(settings, JXL_ENC_FRAME_SETTING_EFFORT, 3));
    const JxlPixelFormat format = format_of<Pixel>(opaque ? 3 : 4);
    const auto samples = interleave(image, format.num_channels);
    check(JxlEncoderAddImageFrame(settings, &format, samples.data(), samples.size() * sizeof(Sample)));
    return drain(encoder.get());
}

}  // namespace

Size measure_jpeg_xl(ByteSpan bytes) { return Decoder{bytes}.size(); }

DecodedImage decode_jpeg_xl(ByteSpan bytes) { return Decoder{bytes}.decode(); }

Bytes encode_jpeg_xl_floats(const Image& image, uint32_t mantissa_bits) {
    return write_pixels(image, true, {}, 1 + 8 + mantissa_bits);
}

Bytes encode_jpeg_xl(const Image& image, const ImageOptions& options) {
    const bool opaque = is_opaque(image);
    if (options.high_dynamic_range) return write_pixels(image, opaque, options.quality);
    if (options.bits > 8) return write_pixels(to_words(image), opaque, options.quality);
    return write_pixels(to_bytes(image, Encoding::srgb), opaque, options.quality);
}

}  // namespace sconce::io

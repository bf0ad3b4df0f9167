#include <sconce/io.hpp>

#include <cmath>
#include <random>

#include "io/images/codecs.hpp"
#include "io/images/jpeg_segments.hpp"
#include "refusal.hpp"
#include "support/data.hpp"
#include "support/folder.hpp"

namespace sconce::test {
namespace {

using namespace std::string_view_literals;

Image round_trip(const Image& image, const char* name, const ImageOptions& options = {}) {
    const Folder folder;
    write_image(folder / name, image, options);
    return read_image(folder / name);
}

Image decode(const std::string& file) { return io::decode_image(io::as_bytes(file), Encoding::srgb).image; }

/// From 1/64 at the left to 1024 at the right, and bluer towards the bottom.
Image ramp() {
    Image image{{64, 16}};
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        const float value = std::exp2(float(i % 64) / 4 - 6);
        image.pixels[i] = {value, value / 2, value * float(i) / 1024, 1};
    }
    return image;
}

TEST(ImageFiles, LosslessFormatsKeepEveryCodeAtAnySize) {
    std::mt19937 random{1};
    for (const Size size : {Size{1, 1}, Size{37, 5}, Size{2, 70}}) {
        ByteImage codes{size};
        for (glm::u8vec4& code : codes.pixels) code = {random(), random(), random(), size.width == 2 ? 255 : random()};
        for (const char* name : {"a.png", "a.WEBP", "a.jxl", "a.exr"}) {
            EXPECT_EQ(to_bytes(round_trip(to_image(codes, Encoding::srgb), name), Encoding::srgb), codes) << name;
        }
    }
    for (const char* name : {"a.png", "a.jxl"}) {
        EXPECT_NEAR(round_trip(Image{{1, 1}, glm::vec4{0.3f}}, name, {.bits = 16}).at(0, 0).r, 0.3, 2e-5) << name;
    }
}

TEST(ImageFiles, BrightValuesSurvive) {
    EXPECT_EQ(round_trip(ramp(), "a.exr"), ramp());
    EXPECT_EQ(round_trip(ramp(), "a.jxl", {.high_dynamic_range = true}), ramp());
    EXPECT_LT(relative_error(round_trip(ramp(), "a.jxl", {.quality = 95, .high_dynamic_range = true}), ramp(), 1),
              0.02);
    EXPECT_LT(relative_error(round_trip(ramp(), "a.hdr"), ramp(), 1), 0.002);
    EXPECT_EQ(round_trip(Image{{1, 1}, {1e6f, -3, 0, 1}}, "a.exr", {.bits = 16}).at(0, 0), glm::vec4(1e6f, -3, 0, 1));
}

TEST(ImageFiles, ExrIsZipScanlines) {
    const Bytes bytes = io::encode_image(ramp(), ImageFormat::exr, {});
    EXPECT_EQ(bytes.at(5), 0) << "the flags for tiles and parts";
    EXPECT_NE(io::as_text(bytes).find("compression\0compression\0\1\0\0\0\3"sv), std::string_view::npos);
}

TEST(ImageFiles, RadianceRowsMayBeFlatAndBottomFirst) {
    const Image image = decode("#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n+Y 2 +X 1\n\x80\x40\x20\x81\x80\x80\x80\x84");
    EXPECT_EQ(image.pixels, (std::vector<glm::vec4>{{8, 8, 8, 1}, {1, 0.5f, 0.25f, 1}}));
    EXPECT_REFUSED(decode("#?RGBE\n\n-Y 60000 +X 60000\n"), "60000x60000 is over the limit");
    EXPECT_REFUSED(decode("#?RGBE\n\n-Y 16000 +X 16000\n"), "truncated");
}

TEST(ImageFiles, APhotographIsTurnedUprightButATextureIsNot) {
    Image image{{16, 8}, {0, 0, 0, 1}};
    image.at(0, 0) = glm::vec4{1};
    std::string file{io::as_text(io::encode_image(image, ImageFormat::jpeg, {}))};
    const auto turn_clockwise = "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\6\0\0\0"sv;
    file.insert(2, io::as_text(io::make_segment({0xe1, "Exif\0\0"sv}, io::as_bytes(turn_clockwise))));
    ASSERT_EQ(decode(file).size, (Size{8, 16}));
    EXPECT_GT(decode(file).at(7, 0).r, 0.8);
    EXPECT_EQ(io::decode_codes(io::as_bytes(file)).size, image.size);
}

/// A matrix profile with the sRGB curve and, like Android's, no adaptation matrix. `primaries` is XYZ of each, under
/// D50.
Bytes icc_profile(const std::array<double, 9>& primaries) {
    Bytes bytes;
    const auto add = [&](std::string_view text, const std::vector<double>& numbers) {
        io::append(bytes, io::as_bytes(text));
        for (const double number : numbers) io::append_big_endian(bytes, std::lround(number * 65536), 4);
    };
    const std::vector<double> white{0.9642, 1, 0.8249};
    add("\0\0\1\x48\0\0\0\0\4\x30\0\0mntrRGB XYZ "sv, {0, 0, 0});
    add("acsp", std::vector<double>(7));
    add("", white);
    bytes.resize(128);
    io::append_big_endian(bytes, 7, 4);
    for (uint32_t i = 0; const char* tag : {"wtpt", "rXYZ", "gXYZ", "bXYZ", "rTRC", "gTRC", "bTRC"}) {
        add(tag, {(216 + 20 * std::min(i, 4u)) / 65536.0, (i < 4 ? 20 : 32) / 65536.0});
        ++i;
    }
    add("XYZ \0\0\0\0"sv, white);
    for (size_t i = 0; i < 9; i += 3) add("XYZ \0\0\0\0"sv, {primaries[i], primaries[i + 1], primaries[i + 2]});
    add("para", {0, 3, 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045});
    return bytes;
}

TEST(ImageFiles, AProfileOtherThanSrgbIsNoticed) {
    const auto is_foreign = [](const Bytes& profile) {
        std::string file{io::as_text(io::encode_image(ramp(), ImageFormat::jpeg, {}))};
        file.insert(2, io::as_text(io::make_segment({0xe2, "ICC_PROFILE\0\1\1"sv}, profile)));
        return io::decode_image(io::as_bytes(file), Encoding::srgb).foreign_colors;
    };
    EXPECT_FALSE(is_foreign(icc_profile({0.4361, 0.2225, 0.0139, 0.3851, 0.7169, 0.0971, 0.1431, 0.0606, 0.7141})));
    Bytes display_p3 = icc_profile({0.5151, 0.2412, -0.0011, 0.2920, 0.6922, 0.0419, 0.1571, 0.0666, 0.7841});
    EXPECT_TRUE(is_foreign(display_p3));
    display_p3.resize(150);
    EXPECT_FALSE(is_foreign(display_p3));
}

std::string ultra_hdr(const Image& image) {
    return std::string{io::as_text(io::encode_image(image, ImageFormat::jpeg, {.high_dynamic_range = true}))};
}

/// A reader no longer recognizes the segments with that signature.
std::string without(std::string file, std::string_view signature) {
    for (size_t at = 0; (at = file.find(signature)) != std::string::npos;) file[at] = '_';
    return file;
}

TEST(UltraHdr, KeepsSixteenStopsWithEitherKindOfMetadata) {
    const std::string file = ultra_hdr(ramp());
    EXPECT_LT(relative_error(decode(file), ramp(), 1), 0.02);
    EXPECT_LT(relative_error(decode(without(file, "urn:iso")), decode(file), 1), 1e-5);
    EXPECT_LT(relative_error(decode(without(file, "http://ns.adobe.com/xap")), decode(file), 1), 1e-5);

    Image dark = ramp();
    for (glm::vec4& pixel : dark.pixels) pixel = {glm::vec3{pixel} * 1e-6f, 1};
    EXPECT_LT(relative_error(decode(ultra_hdr(dark)), dark), 0.02);
}

TEST(UltraHdr, TheIndexLeadsToTheGainMap) {
    const std::string file = ultra_hdr(ramp());
    const size_t index = file.find("MPF\0"sv) - 2;
    const auto number = [&](size_t offset) { return io::read_big_endian(io::as_bytes(file), index + offset, 4); };
    EXPECT_EQ(number(60) + number(76), file.size());
    EXPECT_EQ(index + 6 + number(80), number(60));
    EXPECT_EQ(file.substr(number(60) - 2, 4), "\xff\xd9\xff\xd8");
    EXPECT_REFUSED(decode(file.substr(0, number(60))), "the gain map after its picture is missing");
}

TEST(UltraHdr, ParametersMayDifferByChannel) {
    const auto flat = [](uint32_t side, uint8_t code) {
        return std::string{io::as_text(io::encode_jpeg_codes(ByteImage{{side, side}, glm::u8vec4{code}}, {}))};
    };
    const auto with_map = [&](const io::SegmentKind& kind, io::ByteSpan metadata) {
        return decode(flat(16, 255) + flat(4, 51).insert(2, io::as_text(io::make_segment(kind, metadata)))).at(9, 3);
    };
    // The code is 0.2 of the way, or 0.04 with a gamma of 0.5; the offsets are 1 and 0.
    const glm::vec4 expected{2 * 2, 2 * 4, 2 * std::exp2(-1 + 0.04f * 11), 1};
    const auto xmp = R"(<rdf:Description hdrgm:Version='1.0' hdrgm:OffsetSDR="1" hdrgm:OffsetHDR = "0">
        <hdrgm:GainMapMin><rdf:Seq><rdf:li>0</rdf:li><rdf:li>0</rdf:li><rdf:li>-1</rdf:li></rdf:Seq></hdrgm:GainMapMin>
        <hdrgm:GainMapMax><rdf:Seq><rdf:li>5</rdf:li><rdf:li>10</rdf:li><rdf:li>1e1</rdf:li></rdf:Seq></hdrgm:GainMapMax>
        <hdrgm:Gamma><rdf:Seq><rdf:li>1</rdf:li><rdf:li>1</rdf:li><rdf:li>0.5</rdf:li></rdf:Seq></hdrgm:Gamma>)"sv;
    EXPECT_LT(glm::distance(with_map({0xe1, "http://ns.adobe.com/xap/1.0/\0"sv}, io::as_bytes(xmp)), expected), 1e-4f);

    Bytes iso{0, 0, 0, 0, 0xc0};
    for (const int halves : {0, 20, 0, 10, 2, 2, 0, 0, 20, 2, 2, 0, -2, 20, 1, 2, 0}) {
        io::append_big_endian(iso, halves, 4);
        io::append_big_endian(iso, 2, 4);
    }
    EXPECT_LT(glm::distance(with_map({0xe2, "urn:iso:std:iso:ts:21496:-1\0"sv}, iso), expected), 1e-4f);
}

struct Known {
    const char* name;
    Size size;
    glm::vec4 mean;
};

TEST(ImageFiles, SharedFilesMatchOtherReaders) {
    SKIP_WITHOUT_DATA();
    // Means of the linear values as read with Pillow, imagecodecs and OpenEXR's Python module.
    const Known files[] = {
        {"data_window.exr", {400, 300}, {0.0075, 0.0091833, 0.74006, 1}},
        {"env_studio.exr", {256, 128}, {0.46896, 0.40989, 0.36503, 1}},
        {"env_sun.hdr", {256, 128}, {2.9655, 3.0282, 3.0158, 1}},
        {"float_range.exr", {500, 500}, {9.6706e+35, 9.6706e+35, 9.6706e+35, 1}},
        {"grey.png", {32, 32}, {0.30906, 0.30906, 0.30906, 1}},
        {"grey_alpha.png", {32, 32}, {0.3145, 0.3145, 0.3145, 0.49816}},
        {"half_rgba.exr", {100, 50}, {0.46999, 0.46999, 0.46999, 1}},
        {"interlaced.png", {32, 32}, {0.65551, 0.65551, 0.65551, 1}},
        {"kodim05.png", {768, 512}, {0.14599, 0.1251, 0.087417, 1}},
        {"luminance.exr", {800, 800}, {0.64293, 0.64293, 0.64293, 1}},
        {"palette.png", {32, 32}, {0.55651, 0.57696, 0.55937, 0.55664}},
        {"pq_gradient.jxl", {1088, 64}, {3.0077, 3.0077, 3.0077, 1}},
        {"progressive.jpg", {333, 251}, {0.39554, 0.35724, 0.58236, 1}},
        {"rgb16.png", {32, 32}, {0.31638, 0.31638, 0.079599, 1}},
        {"rgba.png", {32, 32}, {0.34474, 0.65682, 0.31333, 0.49816}},
        {"tiled_mipmap.exr", {512, 512}, {0.49457, 0.49457, 0.49457, 1}},
        {"ultrahdr.jpg", {512, 768}, {0.36213, 0.27529, 0.2208, 1}},
    };
    for (const auto& [name, size, mean] : files) {
        const Image image = read_image(data_path("images") / name);
        glm::dvec4 sum{0};
        for (const glm::vec4& pixel : image.pixels) sum += glm::abs(glm::dvec4{pixel});
        EXPECT_EQ(image.size, size) << name;
        EXPECT_LT(glm::distance(sum / double(size.area()) / glm::dvec4{mean}, glm::dvec4{1}), 2e-3) << name;
    }
}

}  // namespace
}  // namespace sconce::test

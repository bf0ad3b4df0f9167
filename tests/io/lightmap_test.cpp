#include "io/images/lightmap.hpp"

#include <glm/geometric.hpp>

#include <random>

#include "io/images/codecs.hpp"
#include "io/images/weighted_jpeg.hpp"
#include "refusal.hpp"

namespace sconce::test {
namespace {

constexpr std::array formats{ImageFormat::jpeg, ImageFormat::jpeg_xl, ImageFormat::exr};

/// Rows of charts of 6 to 45 texels, as crowded as Sponza's. Each is in one of the rooms, and owns two texels around
/// it.
struct Page {
    Image light;
    BasicImage<uint8_t> rooms;

    Page(Size size, const std::vector<float>& room_levels, uint32_t seed = 1) : light{size}, rooms{size} {
        std::mt19937 random{seed};
        for (uint32_t top = 0, height = 0; top < size.height; top += height) {
            height = 10 + random() % 30;
            for (uint32_t left = 0, width = 0; left < size.width; left += width) {
                width = 10 + random() % 40;
                const auto room = static_cast<uint8_t>(random() % room_levels.size());
                if (random() % 8 != 0) paint({left, top}, {width, height}, room, room_levels[room], random() % 1000);
            }
        }
    }

    void paint(glm::ivec2 corner, glm::ivec2 extent, uint8_t room, float level, float phase) {
        for (int y = 0; y < std::min<int>(extent.y, light.size.height - corner.y); ++y) {
            for (int x = 0; x < std::min<int>(extent.x, light.size.width - corner.x); ++x) {
                const glm::vec2 inside = glm::clamp(glm::ivec2{x, y}, {2, 2}, extent - 3);
                const int ring = std::max(std::abs(x - int(inside.x)), std::abs(y - int(inside.y)));
                const float shade = std::exp2(std::sin(phase + inside.x / 17) + std::sin(2 * phase + inside.y / 11));
                const glm::vec3 tint{1, 0.8f + 0.1f * std::sin(phase), 0.6f + 0.2f * std::cos(phase)};
                light.at(corner.x + x, corner.y + y) = {level * shade * tint, std::exp2(-ring)};
                rooms.at(corner.x + x, corner.y + y) = room;
            }
        }
    }

    /// Of a room's texels with that alpha, as one row.
    [[nodiscard]] Image texels(const Image& image, uint8_t room, float alpha = 1) const {
        Image row;
        for (size_t i = 0; i < image.pixels.size(); ++i) {
            if (rooms.pixels[i] == room && light.pixels[i].a == alpha) row.pixels.push_back(image.pixels[i]);
        }
        row.size = {uint32_t(row.pixels.size()), 1};
        return row;
    }
    [[nodiscard]] double error(const Image& image, uint8_t room, float alpha = 1) const {
        return relative_error(texels(image, room, alpha), texels(light, room, alpha), 1);
    }
};

Image decoded(io::ByteSpan file) { return io::decode_image(file, Encoding::linear).image; }

float peak_of(const Image& image) {
    float peak = 0;
    for (const glm::vec4& texel : image.pixels) peak = std::max(peak, brightest(texel));
    return peak;
}

TEST(LightmapFiles, RoomsAThousandTimesApartKeepTheirLightInTwoBitsATexel) {
    const Page page{{509, 515}, {1000, 1}};
    const Bytes file = io::encode_lightmap(page.light, ImageFormat::jpeg);
    EXPECT_LT(file.size(), page.light.size.area() * 1'000'000 / (2048 * 2048));
    const Image back = decoded(file);
    for (const uint8_t room : {0, 1}) {
        EXPECT_LT(page.error(back, room), 0.02);
        EXPECT_LT(page.error(back, room, 0.5f), 0.05);
    }
    // The dark room has no more than 4. The outer ring has at most a fiftieth of a bicubic read.
    EXPECT_LT(peak_of(page.texels(back, 1)), 4.4f);
    EXPECT_LT(peak_of(page.texels(back, 1, 0.5f)), 5);
    EXPECT_LT(peak_of(page.texels(back, 1, 0.25f)), 8);
}

TEST(LightmapFiles, ASealedRoomStaysDark) {
    const Page page{{150, 150}, {1, 0}};
    for (const ImageFormat format : formats) {
        const Image back = decoded(io::encode_lightmap(page.light, format));
        EXPECT_LT(page.error(back, 0), 0.02);
        EXPECT_LT(peak_of(page.texels(back, 1)), 1e-3f);
        EXPECT_LT(peak_of(page.texels(back, 1, 0.5f)), 2e-3f);
    }
}

TEST(LightmapFiles, SunlightAndCandlelightBothFitAtAnyScale) {
    uint32_t seed = 0;
    for (const float scale : {1e-6f, 1.0f, 1e4f}) {
        const Page page{{130, 130}, {1e5f * scale, 300 * scale, 0.5f * scale}, ++seed};
        for (const ImageFormat format : formats) {
            const Image back = decoded(io::encode_lightmap(page.light, format));
            for (const uint8_t room : {0, 1, 2})
                EXPECT_LT(page.error(back, room), format == ImageFormat::exr ? 3e-4 : 0.02)
                    << scale << to_string(format);
        }
    }
}

TEST(LightmapFiles, EvenLightComesBackWithinHalfAPercent) {
    for (const float level : {0.0f, 0.013f, 3.14159f, 6.28319f, 91000.0f}) {
        for (const Size size : {Size{1, 1}, Size{17, 9}}) {
            const Image back = decoded(io::encode_lightmap(Image{size, {glm::vec3{level}, 1}}, ImageFormat::jpeg));
            for (const glm::vec4& texel : back.pixels) EXPECT_NEAR(texel.g, level, 0.005f * level + 1e-12f);
        }
    }
}

TEST(LightmapFiles, BadTexelsAndEmptyPagesDoNoHarm) {
    Image page{{16, 16}, {2, 2, 2, 1}};
    page.at(1, 1) = {NAN, -1, INFINITY, 1};
    page.at(2, 2).a = NAN;
    for (const ImageFormat format : formats) {
        const Image back = decoded(io::encode_lightmap(page, format));
        EXPECT_TRUE(std::isfinite(peak_of(back)));
        EXPECT_NEAR(back.at(12, 12).r, 2, 0.04f);
        EXPECT_LT(peak_of(decoded(io::encode_lightmap(Image{{9, 9}}, format))), 1e-12f);
    }
    EXPECT_REFUSED(io::encode_lightmap(page, ImageFormat::png), "not PNG");
}

TEST(LightmapFiles, TheOrdinaryPictureIsTheLightWhereItFits) {
    Image page{{64, 8}};
    for (uint32_t i = 0; i < page.pixels.size(); ++i) page.pixels[i] = {glm::vec3(4000 + 60 * (i % 64)), 1};
    const float white = measure_light({&page, 1}).white;
    const ImageFile file = io::decode_image(io::encode_lightmap(page, ImageFormat::jpeg, {white}), Encoding::linear);
    for (Image relative : {file.image, to_image(file.ordinary.value(), Encoding::srgb)}) {
        for (glm::vec4& texel : relative.pixels) texel *= white;
        EXPECT_LT(relative_error(relative, page, 1), 0.02);
    }
}

TEST(LightmapFiles, PrecisionGivesWayOnlyToABudgetThatCanBeMet) {
    const auto noise = [](size_t index) {
        std::mt19937 random(index);
        io::WantedBlock block;
        block.importance.fill(1);
        for (Block& costs : block.costs) costs.fill(0.01f);
        for (Block& codes : block.codes) std::ranges::generate(codes, [&] { return float(150 + random() % 30); });
        return block;
    };
    const io::BlockGrid grid{{64, 64}};
    const Bytes precise = io::encode_weighted_jpeg(grid, noise, 0.018f);
    const size_t within_reach = precise.size() * 8 / 10;
    EXPECT_LE(io::encode_weighted_jpeg(grid, noise, 0.018f, within_reach).size(), within_reach);
    EXPECT_EQ(io::encode_weighted_jpeg(grid, noise, 0.018f, precise.size() / 20), precise);
}

TEST(LightmapFiles, DirectionsKeepToTheirCharts) {
    const Page page{{100, 100}, {1, 2}};
    ByteImage directions{page.light.size};
    for (size_t i = 0; i < directions.pixels.size(); ++i)
        directions.pixels[i] =
            page.rooms.pixels[i] == 0 ? glm::u8vec4{250, 128, 20, 255} : glm::u8vec4{9, 200, 128, 255};
    EXPECT_EQ(io::decode_codes(io::encode_directions(directions, page.light, ImageFormat::exr)), directions);
    const Image back = decoded(io::encode_directions(directions, page.light, ImageFormat::jpeg));
    for (const uint8_t room : {0, 1}) {
        const Image exact = page.texels(to_image(directions, Encoding::linear), room);
        EXPECT_LT(peak_of(difference(page.texels(back, room), exact)), 0.1f);
    }
}

}  // namespace
}  // namespace sconce::test

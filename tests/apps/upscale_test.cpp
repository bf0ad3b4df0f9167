#include <random>

#include "apps/workshop.hpp"

namespace sconce::test {
namespace {

struct UpscaleCommand : Workshop {
    [[nodiscard]] ImageFile upscaled(const Image& image, const std::string& file, const std::string& options,
                                     uint32_t bits = 0) const {
        write_image(folder / file, image, {.bits = bits});
        std::ignore = succeed("sconce upscale " + file + " -o " + file + " " + options);
        return read_image_file(folder / file);
    }
};

TEST_F(UpscaleCommand, KeepsAColourAndItsPrecision) {
    const Image flat{{7, 5}, {0.2003f, 0.5f, 0.9f, 1}};
    const ImageFile deep = upscaled(flat, "deep.png", "", 16);
    EXPECT_EQ(deep.bits, 16);
    EXPECT_GT(psnr(deep.image, Image{{14, 10}, flat.at(0, 0)}), 65);  // 8 bits would give 59
    const Image bright = upscaled(Image{{7, 5}, {1e6, 5e5, 2e5, 1}}, "bright.exr", "--size 9x16").image;
    EXPECT_LT(relative_error(bright, Image{{9, 16}, {1e6, 5e5, 2e5, 1}}, 1), 0.005);
}

TEST_F(UpscaleCommand, TilesJoinWithoutSeamsPastTheTextureLimit) {
    std::mt19937 random{1};
    Image repeating{{6000, 8}};
    for (size_t i = 0; i < repeating.pixels.size(); ++i) {
        repeating.pixels[i] =
            i % 6000 < 10 ? glm::vec4{glm::vec3{float(random() % 100) / 100}, 1} : repeating.pixels[i - 10];
    }
    const Image large = upscaled(repeating, "wide.png", "--scale 1.5").image;
    ASSERT_EQ(large.size, (Size{9000, 12}));
    float worst = 0;
    for (uint32_t x = 15; x < 9000 - 30; ++x)
        worst = std::max(worst, std::abs(large.at(x, 6).g - large.at(x + 15, 6).g));
    EXPECT_LT(worst, 0.02);
}

TEST_F(UpscaleCommand, HiddenColourLeavesNoFringe) {
    Image sprite{{16, 16}, {1, 0, 0, 0}};
    for (uint32_t y = 4; y < 12; ++y) std::fill_n(&sprite.at(4, y), y, glm::vec4{0, 1, 0, 1});
    const Image large = upscaled(sprite, "sprite.png", "--scale 3").image;
    EXPECT_EQ(large.at(0, 0).a, 0);
    EXPECT_EQ(large.at(20, 24).a, 1);
    EXPECT_TRUE(std::ranges::all_of(
        large.pixels, [](glm::vec4 pixel) { return pixel.a == 0 || (pixel.r < 0.01 && pixel.g > 0.98); }));
}

TEST_F(UpscaleCommand, PremultipliedColourGainsNoHaloAndKeepsItsGlow) {
    Image sprite{{16, 4}, {0, 0, 0, 0}};
    for (uint32_t y = 0; y < 4; ++y) {
        std::fill_n(&sprite.at(0, y), 4, glm::vec4{0, 1, 0, 1});
        std::fill_n(&sprite.at(11, y), 5, glm::vec4{2, 0, 0, 0});
    }
    const Image large = upscaled(sprite, "sprite.exr", "").image;
    EXPECT_LT(glm::length(large.at(10, 4)), 0.01f);
    EXPECT_LT(glm::distance(large.at(29, 4), sprite.at(15, 0)), 0.01f);
}

TEST_F(UpscaleCommand, WritesEachFrameOfASequenceWithItsGain) {
    write_grey_sequence(folder / "in/sequence.json", 3, 0.25f, 8, [](size_t) { return 0.0f; });
    EXPECT_EQ(succeed("sconce upscale in/sequence.json -o out")["frames"], 3);
    for (const char* frame : {"out/frame_0000.exr", "out/frame_0002.exr"}) {
        EXPECT_LT(relative_error(read_image(folder / frame), Image{{32, 32}, {2, 2, 2, 1}}, 1), 0.005);
    }
    expect_refusal("sconce upscale in/sequence.json -o out --scale 2", 2, "for images");
    remove(folder / "in/depth_0001.exr");
    expect_refusal("sconce upscale in/sequence.json -o out", 1, "depth_0001.exr");
}

TEST_F(UpscaleCommand, ADamagedFrameLeavesTheEarlierOutputWhole) {
    write_grey_sequence(folder / "in/sequence.json", 3, 0.25f, 1, [](size_t) { return 0.0f; });
    write_file(folder / "in/color_0002.exr", "damaged");
    write_file(folder / "out/frame_0000.exr", "earlier");
    expect_refusal("sconce upscale in/sequence.json -o out", 1, "color_0002.exr");
    EXPECT_EQ(read_file(folder / "out/frame_0000.exr").size(), 7);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder / "out"}, {}), 1);
}

TEST_F(UpscaleCommand, RefusalsNameTheCause) {
    write_image(folder / "in.png", Image{{8, 8}});
    expect_refusal("sconce upscale in.png -o out.png --size 16x4", 1, "8x8");
    expect_refusal("sconce upscale in.png -o out.png --size 60000x60000", 1, "limit");
    expect_refusal("sconce upscale in.png -o out.png --scale 0.5", 2, "--scale");
    expect_refusal("sconce upscale in.png -o out.png --scale 2 --size 16x16", 2, "excludes");
    write_image(folder / "wide.png", Image{{4033, 1}});
    expect_refusal("sconce upscale wide.png -o out.png --scale 2.5", 1, "ratio must be simple");
    write_file(folder / "small.json", R"({"render_size": [8, 8], "display_size": [16, 4], "frames": []})");
    expect_refusal("sconce upscale small.json -o out", 1, "small.json: display_size must be at least render_size");
    expect_refusal("sconce upscale card.bin -o out.png", 1, "card.bin");
    EXPECT_FALSE(exists(folder / "out.png"));
}

}  // namespace
}  // namespace sconce::test

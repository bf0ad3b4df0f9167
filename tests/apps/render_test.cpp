#include <numbers>

#include "apps/workshop.hpp"

namespace sconce::test {
namespace {

struct RenderCommand : Workshop {
    [[nodiscard]] Image radiance(const std::string& options) const {
        std::ignore = succeed("sconce render card.gltf -o out.exr --size 32x32 " + options);
        return read_image(folder / "out.exr");
    }
};

/// The share of the picture that a card of radiance 1 covers on black, and the column of its middle.
std::pair<double, double> coverage_and_middle(const Image& image) {
    double sum = 0, moment = 0;
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        sum += image.pixels[i].g;
        moment += image.pixels[i].g * (double(i % image.size.width) + 0.5);
    }
    return {sum / double(image.pixels.size()), moment / sum};
}

TEST_F(RenderCommand, ExrHoldsRadianceUnclipped) {
    write_card(folder, 200'000);
    const Image image = radiance("--env 100,200,300");
    EXPECT_NEAR(image.at(16, 16).r, 200'000, 2000);
    EXPECT_NEAR(image.at(1, 1).r, 100, 1);
    EXPECT_NEAR(image.at(1, 1).b, 300, 3);
}

TEST_F(RenderCommand, TheSunAndAPanoramaLightTheScene) {
    write_card(folder, 0);
    // albedo / pi * lux * cos(45 degrees)
    EXPECT_NEAR(radiance("--env 0,0,0 --sun -1,0,1,1000").at(16, 16).g, 500 / std::numbers::pi / std::numbers::sqrt2,
                2);
    write_image(folder / "1,2 sky.hdr", Image{{16, 8}, {4, 4, 4, 1}});
    EXPECT_NEAR(radiance("--env '1,2 sky.hdr'").at(16, 16).g, 0.5 * 4, 0.05);
}

TEST_F(RenderCommand, CameraOptionsAndTimePlaceTheCard) {
    const auto [own_share, own_middle] = coverage_and_middle(radiance("--env 0,0,0"));
    EXPECT_NEAR(own_share, 1.0 / 4, 0.02);
    EXPECT_NEAR(own_middle, 16, 0.2);
    EXPECT_NEAR(coverage_and_middle(radiance("--env 0,0,0 --camera front --time 0.5")).second, 20, 0.2);
    const auto [share, middle] = coverage_and_middle(radiance("--env 0,0,0 --eye -1,0,4 --target -1,0,0 --fov 90"));
    EXPECT_NEAR(share, 1.0 / 16, 0.01);
    EXPECT_NEAR(middle, 20, 0.2);
    EXPECT_NEAR(coverage_and_middle(radiance("--env 0,0,0 --eye 0,0,2 --target 0,0,-1e5 --fov 90")).first, 0.25, 0.02);
}

TEST_F(RenderCommand, EveryUpscalerReachesTheSizeAndPassesAreTimed) {
    for (const std::string upscaler : {"temporal", "spatial", "bilinear"}) {
        const auto report = succeed(
            "sconce render card.gltf -o out.png --size 50x30 --quality performance --frames 1 "
            "--env 0,0,0 --exposure 0.5 --tone-mapping none --without ao,shadows --upscaler " +
            upscaler);
        EXPECT_EQ(report["input_size"], "25x15");
        EXPECT_GT(report["passes"]["forward"], 0);
        EXPECT_GT(report["frame_ms"], report["passes"]["forward"]);
        const Image picture = read_image(folder / "out.png");
        ASSERT_EQ(picture.size, (Size{50, 30}));
        EXPECT_NEAR(picture.at(25, 15).g, 0.5, 0.01) << upscaler;
    }
}

TEST_F(RenderCommand, ATargetTimePicksTheInputSize) {
    const std::string command = "sconce render card.gltf -o out.png --size 48x48 --frames 8 --target-ms ";
    EXPECT_EQ(succeed(command + "0.001")["input_size"], "16x16");
    EXPECT_EQ(succeed(command + "100000")["input_size"], "48x48");
}

TEST_F(RenderCommand, WithNoSceneItDrawsTheInterior) {
    std::ignore =
        succeed("sconce render -o out.exr --size 64x36 --frames 1 --camera dining --view albedo --without shadows");
    const glm::vec4 wall = read_image(folder / "out.exr").at(58, 14);
    EXPECT_GT(wall.r, 3 * wall.g);  // the dining room is red
}

TEST_F(RenderCommand, RefusalsNameTheCauseAndKeepTheOutput) {
    write_file(folder / "out.png", "earlier");
    const std::string command = "sconce render card.gltf -o out.png ";
    expect_refusal(command + "--reference --view depth", 2, "has the views");
    expect_refusal(command + "--with shadows,ssr", 2, "has no ssr");
    expect_refusal(command + "--without fog", 2, "fog");
    expect_refusal(command + "--view x-ray", 2, "albedo");
    expect_refusal(command + "--eye 1,2,3", 2, "--target");
    expect_refusal(command + "--eye 1,2,3 --target 1,2,3", 2, "different points");
    expect_refusal(command + "--sun 0,0,0,5", 2, "point somewhere");
    expect_refusal(command + "--env 1,-1,1", 2, "--env");
    expect_refusal(command + "--env missing.hdr", 1, "missing.hdr");
    expect_refusal(command + "--camera back", 1, "front");
    expect_refusal(command + "--size 100000x100000", 1, "8192");
    expect_refusal("sconce render card.gltf -o out.tiff", 2, "out.tiff");
    EXPECT_EQ(read_file(folder / "out.png").size(), 7);
}

}  // namespace
}  // namespace sconce::test

#include "gpu/timer.hpp"
#include "stage.hpp"

namespace sconce::test {
namespace {

/// The linear display value of each of `radiances`, at an exposure of 1.
std::vector<glm::vec3> tone_mapped(ToneMapping curve, const std::vector<glm::vec3>& radiances) {
    Stage stage;
    const Size size{uint32_t(radiances.size()), 1};
    for (uint32_t x = 0; x < size.width; ++x) {
        stage.add(quad(), glowing(radiances[x]),
                  {.translation = {front_position(x, 0, size), 0}, .scale = {1.0 / size.width, 1, 1}});
    }
    RendererOptions options = plain(1);
    options.output = size;
    Renderer renderer{context(), stage, options};
    renderer.settings() = {.tone_mapping = curve, .exposure = 1};
    renderer.draw({.camera = front_camera()});
    const Image picture = renderer.read_picture();
    return {picture.pixels.begin(), picture.pixels.end()};
}

/// A tilted card and a ball behind a veil.
Stage cards() {
    Stage stage;
    stage.add(quad(), glowing({0.9f, 0.6f, 0.2f}),
              {{-0.3, 0, 0}, glm::normalize(glm::dquat{1, 0, 0, 0.2}), glm::dvec3{0.4}});
    stage.add(sphere(), matte({0.2f, 0.4f, 0.8f}), {.translation = {0.5, 0.4, 0}, .scale = glm::dvec3{0.35}});
    stage.add(quad(), {.base_color = {1, 0, 0, 0.2f}, .alpha_mode = AlphaMode::blend},
              {.translation = {0.5, -0.5, 1}, .scale = glm::dvec3{0.25}});
    stage.add(Light{.type = LightType::directional, .intensity = 2}, {.rotation = facing({1, 1, 2})});
    return stage;
}

Image supersampled(const Scene& scene, uint32_t side) {
    const Image large = shoot(scene, plain(8 * side, 0.2f));
    Image small{{side, side}};
    for (uint32_t i = 0; i < large.pixels.size(); ++i)
        small.at(i % (8 * side) / 8, i / (64 * side)) += large.pixels[i] / 64.0f;
    return small;
}

RendererOptions upscaling(Upscaler upscaler, uint32_t input, uint32_t output) {
    RendererOptions options = plain(output, 0.2f);
    options.max_input = {input, input};
    options.upscaler = upscaler;
    return options;
}

void settle(Renderer& renderer) {
    for (uint32_t i = 0; i < renderer.settle_frames(); ++i) renderer.draw({.camera = front_camera()});
}

TEST(ToneMapping, NeutralFollowsItsSpecification) {
    const auto shown =
        tone_mapped(ToneMapping::neutral, {{0.54f, 0.24f, 0.14f}, glm::vec3{0.04f}, {4.04f, 1.04f, 0.54f}});
    EXPECT_TRUE(is_near(shown[0], {0.5f, 0.2f, 0.1f}, 0.004f));
    EXPECT_TRUE(is_near(shown[1], glm::vec3{0.01f}, 0.0005f));
    // The peak of 4 becomes 1 - 0.24^2 / 3.48 = 0.9834, and 0.3115 of the colour turns to that white.
    EXPECT_TRUE(is_near(shown[2], {0.9834f, 0.4756f, 0.3910f}, 0.005f));
}

TEST(ToneMapping, EveryCurveRisesFromBlackThroughGreyToWhite) {
    std::vector<glm::vec3> ramp{glm::vec3{0}};
    for (int stop = -6; stop <= 12; ++stop) ramp.emplace_back(0.18f * std::exp2(float(stop)));
    // AgX takes middle grey to the code 0.4967, and ACES takes 0.18 / 0.7 to 0.1746.
    for (const auto& [curve, grey] : {std::pair{ToneMapping::neutral, 0.14f},
                                      {ToneMapping::agx, 0.2145f},
                                      {ToneMapping::aces, 0.1746f},
                                      {ToneMapping::none, 0.18f}}) {
        const auto shown = tone_mapped(curve, ramp);
        EXPECT_TRUE(is_near(shown.front(), glm::vec3{0}, 0));
        EXPECT_TRUE(is_near(shown[7], glm::vec3{grey}, 0.003f));
        EXPECT_TRUE(is_near(shown.back(), glm::vec3{1}, 0.01f));
        EXPECT_TRUE(std::ranges::is_sorted(shown, {}, luminance));
    }
}

TEST(EyeAdaptation, ReachesMiddleGreyGraduallyAndAtOnceAfterACut) {
    Stage stage;
    stage.add(quad(), glowing(glm::vec3{0.001f}));
    stage.add(quad(), glowing(glm::vec3{30'000}), {.translation = {9, 0, 0}});
    Renderer renderer{context(), stage, plain(16)};
    renderer.settings().tone_mapping = ToneMapping::none;
    const auto shown = [&](double x, float seconds) {
        renderer.draw({.camera = camera_at(look_at({x, 0, 1}, {x, 0, 0}, 1)), .delta_seconds = seconds});
        return center(renderer.read_picture()).g;
    };
    EXPECT_NEAR(shown(0, 0.1f), 0.18, 0.005);
    EXPECT_EQ(shown(9, 0.1f), 1);
    for (int i = 0; i < 8; ++i) shown(9, 1);
    EXPECT_NEAR(shown(9, 0.1f), 0.18, 0.005);
    renderer.reset_history();
    EXPECT_NEAR(shown(0, 0.1f), 0.18, 0.005);
}

TEST(PreExposure, FollowsTheSceneForAHostThatNeverWaits) {
    Stage stage;
    stage.add(quad(), matte(), {.scale = glm::dvec3{1e4}});
    stage.add(Light{}, {.translation = {0, 0, 1}});
    Renderer renderer{context(), stage, plain(9)};
    for (int i = 0; i < 12; ++i) {
        gpu::submit(context(),
                    [&](WGPUCommandEncoder encoder) { renderer.encode(encoder, {.camera = front_camera()}); });
        gpu::wait(context());
    }
    EXPECT_NEAR(center(renderer.read_radiance()).g * pi, 1, 0.003);
}

TEST(Upscaling, TemporalBeatsAStretchAndEveryOrderKeepsThePicture) {
    const Stage stage = cards();
    const Image reference = supersampled(stage, 48);
    const auto score = [&](Upscaler upscaler, bool before_post) {
        RendererOptions options = upscaling(upscaler, 24, 48);
        options.upscale_before_post = before_post;
        Renderer renderer{context(), stage, options};
        renderer.settings() = {.tone_mapping = ToneMapping::none, .exposure = 1};
        settle(renderer);
        EXPECT_GT(psnr(renderer.read_radiance(), reference), 24);
        return psnr(renderer.read_picture(), reference);
    };
    const double temporal = score(Upscaler::temporal, false);
    for (const Upscaler upscaler : {Upscaler::spatial, Upscaler::bilinear}) {
        const double before = score(upscaler, true), after = score(upscaler, false);
        EXPECT_NE(before, after);
        EXPECT_GT(std::min(before, after), 24);
        EXPECT_GT(temporal, std::max(before, after) + 1);
    }
}

TEST(Upscaling, ASmallInputInLargeTargetsEqualsATightOne) {
    const Stage stage = cards();
    Renderer renderer{context(), stage, plain(64, 0.2f)};
    renderer.draw({.camera = front_camera()});
    WGPUTexture color = renderer.targets().color.texture;
    renderer.draw({.camera = front_camera(), .input = {37, 37}});
    EXPECT_EQ(renderer.targets().color.texture, color);
    EXPECT_EQ(renderer.read_radiance(), shoot(stage, plain(37, 0.2f)));
}

TEST(Upscaling, HistorySurvivesAnInputThatChangesEveryFrame) {
    const Stage stage = cards();
    Renderer renderer{context(), stage, upscaling(Upscaler::temporal, 32, 48)};
    const Image reference = supersampled(stage, 48);
    renderer.draw({.camera = front_camera()});
    const double first = psnr(renderer.read_radiance(), reference);
    for (uint32_t i = 0; i < 48; ++i)
        renderer.draw({.camera = front_camera(), .input = {20 + i * 5 % 13, 20 + i * 7 % 13}});
    EXPECT_GT(psnr(renderer.read_radiance(), reference), first + 3);
}

ON_BOTH_DEVICES(EveryPass);

TEST_P(EveryPass, RunsOnDefaultLimitsAndShowsEveryView) {
    Stage stage = cards();
    stage.animate(1, AnimatedProperty::translation, {0.5f, 0.4f, 0}, {0, 0, 0});
    RendererOptions options = upscaling(Upscaler::spatial, 16, 24);
    options.half_size_transparents = true;
    options.min_transparent_height = 1;
    Renderer renderer{gpu, stage, options};
    renderer.settings().sharpness = 0.5f;
    double seconds = 0;
    for (const std::string& view : render_views()) {
        renderer.settings().view = view;
        renderer.draw({.camera = front_camera(), .time_seconds = seconds += 0.05});
        EXPECT_EQ(renderer.read_picture().size, options.output);
        EXPECT_GE(extremes(renderer.read_radiance()).first, 0) << view;
    }
}

TEST(ToneMapping, AnImageComesOutAsTheRendererShowsIt) {
    const Stage stage = cards();
    Renderer renderer{context(), stage, plain(16, 3e4f)};
    renderer.settings().tone_mapping = ToneMapping::agx;
    renderer.draw({.camera = front_camera()});
    const Image picture = tone_mapped(context(), renderer.read_radiance(), renderer.settings());
    EXPECT_LT(largest_difference(picture, renderer.read_picture()), 0.01);
}

TEST(Views, ShowTheBuffersValues) {
    Stage stage;
    stage.add(quad(), {.metallic = 0.2f, .roughness = 0.6f}, {.rotation = facing({0.6, 0, 0.8})});
    const auto view = [&](const char* name) { return center(shoot(stage, plain(9), front_camera(), {.view = name})); };
    EXPECT_TRUE(is_near(view("normal"), {0.8f, 0.5f, 0.9f}, 0.001f));
    EXPECT_TRUE(is_near(view("roughness"), glm::vec3{0.6f}, 0.001f));
    EXPECT_TRUE(is_near(view("metalness"), glm::vec3{0.2f}, 0.001f));
    EXPECT_TRUE(is_near(view("motion"), glm::vec3{0.5f}, 0.001f));
    // A quarter as bright for each radius of the scene.
    EXPECT_NEAR(std::log2(view("depth").r), -2 * 5 / std::sqrt(2), 0.01);
}

TEST(Renderer, LabelsItsPassesAndSharpensOnlyWhenAsked) {
    const Stage stage = cards();
    Renderer renderer{context(), stage, plain(16, 0.2f)};
    gpu::Timer timer{context()};
    renderer.draw({.camera = front_camera()});
    const std::vector<gpu::PassTime> times = timer.collect();
    for (const char* label : {"prepass", "shadows", "forward", "transparents", "composite", "tone map"}) {
        EXPECT_EQ(std::ranges::count(times, label, &gpu::PassTime::label), 1) << label;
    }
    const Image soft = renderer.read_picture(), radiance = renderer.read_radiance();
    renderer.settings().sharpness = 1;
    renderer.draw({.camera = front_camera()});
    EXPECT_GT(largest_difference(renderer.read_picture(), soft), 0.01);
    EXPECT_EQ(renderer.read_radiance(), radiance);
}

TEST(Renderer, NamesWhatIsWrong) {
    const Scene scene;
    const auto made = [&](const RendererOptions& options) {
        return refusal([&] { Renderer{context(), scene, options}; });
    };
    EXPECT_EQ(made({}), "output is 0x0, but must have pixels");
    EXPECT_EQ(made({.output = {8, 8}, .max_input = {9, 8}}), "max_input is 9x8, but must fit output, 8x8");
    EXPECT_EQ(made({.output = {8, 8}, .sun = Sun{{0, 0, 0}}}), "sun.direction must be finite, and not zero");
    EXPECT_TRUE(made({.output = {8, 8}, .shadow_atlas_size = 1000}).starts_with("shadow_atlas_size is 1000"));
    EXPECT_TRUE(made({.output = {8, 8}, .environment = {.color = {{1, NAN, 1}}}}).starts_with("environment.color"));

    Renderer renderer{context(), scene, plain(8, 1)};
    const auto drawn = [&](const RenderFrame& frame) { return refusal([&] { renderer.draw(frame); }); };
    EXPECT_EQ(refusal([&] { return renderer.read_picture(); }), "nothing can be read before the first frame");
    EXPECT_EQ(drawn({.input = {9, 9}}), "input is 9x9, but must fit max_input, 8x8");
    EXPECT_EQ(drawn({.time_seconds = NAN}), "time_seconds must be finite");
    const std::array<double, 16> zeros{};
    EXPECT_EQ(drawn({.camera = {.view = zeros.data()}}), "camera.view must be finite and invertible");
    renderer.settings().view = "x-ray";
    EXPECT_TRUE(drawn({}).starts_with("there is no view \"x-ray\"; choose from picture, "));
    renderer.settings().view = "stability";
    EXPECT_EQ(drawn({}), "the view \"stability\" needs an upscaler");

    renderer.settings() = {};
    renderer.draw({.camera = front_camera()});
    EXPECT_EQ(center(renderer.read_radiance()).g, 1);
}

}  // namespace
}  // namespace sconce::test

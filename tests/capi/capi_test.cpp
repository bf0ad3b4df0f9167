// The effects have tests of their own, so these ask that each field and call reaches them: C must give what C++ gives.
#include <sconce/sconce.h>
#include <sconce/upscale.hpp>

#include <cmath>

#include "support/gpu.hpp"

namespace sconce::test {
namespace {

#define EXPECT_OK(call) EXPECT_EQ(call, sconce_ok) << sconce_error_message()

struct CApi : testing::Test {
    void SetUp() override { EXPECT_OK(sconce_context_create(gpu.device(), &c_context)); }
    void TearDown() override { sconce_context_destroy(c_context); }

    /// Values from 0.1 to 0.9 times `scale`, different for each seed and channel.
    gpu::Texture ripples(int seed, float scale = 1) {
        return paint(gpu, {16, 12}, [&](int x, int y) {
            const auto wave = [&](int c) { return scale * (0.5f + 0.4f * std::sin(float(seed + c + x * x + 3 * y))); };
            return Rgba{wave(0), wave(1), wave(2), wave(3)};
        });
    }
    gpu::Texture target(Size size) { return gpu::create_texture(gpu, {"output", size, WGPUTextureFormat_RGBA32Float}); }

    void expect_same(const SconceTexture& c, const TextureRef& cpp) {
        const Pixels expected{gpu, cpp};
        EXPECT_GT(std::ranges::max(expected.rgba), 0);
        EXPECT_TRUE(Pixels(gpu, {c.texture, {c.x, c.y, {c.size.width, c.size.height}}}).rgba == expected.rgba);
    }

    Context& gpu = context();
    SconceContext* c_context = nullptr;
};

TEST_F(CApi, TemporalUpscalerMatchesCpp) {
    TemporalUpscaler cpp{gpu, {{32, 24}, {16, 12}, true}};
    SconceTemporalUpscaler* c = nullptr;
    EXPECT_OK(sconce_temporal_create(c_context, {{32, 24}, {16, 12}, true}, &c));
    cpp.settings() = {0.3f, 5};
    EXPECT_OK(sconce_temporal_set_settings(c, {0.3f, 5, sconce_view_picture}));

    const gpu::Texture depth = ripples(1), motion = ripples(2, 0.02f), reactive = ripples(3, 0.3f);
    const gpu::Texture opaque = ripples(4), exposure = ripples(5);
    const gpu::Texture c_output = target({32, 24}), cpp_output = target({32, 24});
    for (int index = 0; index < 4; ++index) {
        if (index == 2) {
            cpp.reset_history();
            EXPECT_OK(sconce_temporal_reset_history(c));
        }
        SconceTemporalFrame frame;
        EXPECT_OK(sconce_temporal_begin_frame(c, {16, 12}, &frame));
        const Jitter jitter = cpp.begin_frame({16, 12});
        EXPECT_EQ(std::tuple(frame.jitter.x, frame.jitter.y, frame.mip_bias),
                  std::tuple(jitter.x, jitter.y, cpp.mip_bias()));

        const gpu::Texture color = ripples(4, 1 + 0.1f * float(index));
        const float pre_exposure = 1 + 0.2f * float(index);
        const SconceJitter own_jitter{0.1f * float(index), -0.3f};
        SconceTemporalInputs inputs = sconce_default_temporal_inputs();
        inputs.color = {color};
        inputs.geometry = {{depth}, {motion}, inputs.geometry.camera, {-0.5f, 0.5f}, true};
        inputs.reactive = {reactive};
        inputs.opaque = {opaque};
        inputs.exposure = {exposure};
        inputs.pre_exposure = pre_exposure;
        inputs.jitter = &own_jitter;
        gpu::submit(gpu, [&](WGPUCommandEncoder encoder) {
            EXPECT_OK(sconce_temporal_encode(c, encoder, &inputs, {c_output}));
            cpp.encode(encoder,
                       {.color = color,
                        .geometry = {depth, motion, {}, {-0.5f, 0.5f}, true},
                        .reactive = reactive,
                        .opaque = opaque,
                        .exposure = exposure,
                        .pre_exposure = pre_exposure,
                        .jitter = Jitter{own_jitter.x, own_jitter.y}},
                       cpp_output);
        });
        expect_same({c_output}, cpp_output);
    }
    size_t bytes = 0;
    EXPECT_OK(sconce_temporal_memory_bytes(c, &bytes));
    EXPECT_EQ(bytes, cpp.memory_bytes());
    sconce_temporal_destroy(c);
}

TEST_F(CApi, GuidesMatchCpp) {
    TemporalGuides cpp{gpu, {16, 12}};
    SconceGuides* c = nullptr;
    EXPECT_OK(sconce_guides_create(c_context, {16, 12}, &c));
    const gpu::Texture depth = ripples(1), mask = ripples(2);
    SconceGeometryInputs inputs = sconce_default_geometry_inputs();
    inputs.depth = {depth};
    inputs.camera.projection[10] = -0.1;
    gpu::submit(gpu, [&](WGPUCommandEncoder encoder) {
        for (const double x : {0.0, 0.2}) {
            inputs.camera.view[12] = x;
            EXPECT_OK(sconce_guides_encode(c, encoder, &inputs, {0.25f, -0.4f}));
            cpp.encode(encoder, {.depth = depth, .camera = {inputs.camera.view, inputs.camera.projection}},
                       {0.25f, -0.4f});
        }
        EXPECT_OK(sconce_guides_merge_reactive(c, encoder, {mask}));
        cpp.merge_reactive(encoder, mask);
    });
    SconceGuideTextures textures;
    EXPECT_OK(sconce_guides_textures(c, &textures));
    expect_same(textures.motion_and_disocclusion, cpp.motion_and_disocclusion());
    expect_same(textures.depth, cpp.depth());
    expect_same(textures.reactive, cpp.reactive());
    sconce_guides_destroy(c);
}

TEST_F(CApi, SpatialUpscalerAndSharpenerMatchCpp) {
    SconceSpatialUpscaler* upscaler = nullptr;
    SconceSharpener* sharpener = nullptr;
    EXPECT_OK(sconce_spatial_create(c_context, &upscaler));
    EXPECT_OK(sconce_sharpener_create(c_context, &sharpener));
    const gpu::Texture color = ripples(1);
    const gpu::Texture c_output = target({30, 20}), cpp_output = target({30, 20});
    const SconceSpatialInputs c_inputs{{color, 1, 2, {10, 8}}, sconce_encoding_display, 0.8f, true};
    const SpatialInputs cpp_inputs{{color, {1, 2, {10, 8}}}, ColorEncoding::display, 0.8f, true};
    gpu::submit(gpu, [&](WGPUCommandEncoder encoder) {
        EXPECT_OK(sconce_spatial_encode(upscaler, encoder, &c_inputs, {c_output}));
        EXPECT_OK(sconce_sharpener_encode(sharpener, encoder, &c_inputs, {c_output, 0, 0, {10, 8}}));
        SpatialUpscaler{gpu}.encode(encoder, cpp_inputs, cpp_output);
        Sharpener{gpu}.encode(encoder, cpp_inputs, cpp_output.corner({10, 8}));
    });
    expect_same({c_output}, cpp_output);
    sconce_spatial_destroy(upscaler);
    sconce_sharpener_destroy(sharpener);
}

TEST_F(CApi, ExposureAndMomentsMatchCpp) {
    Exposure cpp_exposure{gpu};
    Moments cpp_moments{gpu, {16, 12}};
    SconceExposure* exposure = nullptr;
    SconceMoments* moments = nullptr;
    EXPECT_OK(sconce_exposure_create(c_context, &exposure));
    EXPECT_OK(sconce_moments_create(c_context, {16, 12}, &moments));
    cpp_exposure.settings() = {1, 2};
    EXPECT_OK(sconce_exposure_set_settings(exposure, {1, 2}));
    const gpu::Texture color = ripples(1);
    gpu::submit(gpu, [&](WGPUCommandEncoder encoder) {
        for (const float pre_exposure : {1.0f, 4.0f}) {
            EXPECT_OK(sconce_exposure_encode(exposure, encoder, {color}, pre_exposure, 0.5f));
            cpp_exposure.encode(encoder, {color, pre_exposure, 0.5f});
        }
        EXPECT_OK(sconce_moments_encode(moments, encoder, {color}, sconce_moments_of_ycocg_y));
        cpp_moments.encode(encoder, color, MomentsOf::ycocg_y);
    });
    SconceTexture factor;
    SconceMomentTextures levels;
    EXPECT_OK(sconce_exposure_texture(exposure, &factor));
    EXPECT_OK(sconce_moments_textures(moments, &levels));
    expect_same(factor, cpp_exposure.texture());
    expect_same(levels.fine, cpp_moments.fine());
    expect_same(levels.coarse, cpp_moments.coarse());
    sconce_exposure_destroy(exposure);
    sconce_moments_destroy(moments);
}

TEST_F(CApi, HelpersGiveKnownAnswers) {
    SconceSize input;
    EXPECT_OK(sconce_input_size({3840, 2160}, sconce_quality_quality, &input));
    EXPECT_EQ(Size(input.width, input.height), Size(2560, 1440));

    // Half a pixel of 100 is 0.01 in clip space, whose y points up.
    SconceCamera camera = sconce_default_geometry_inputs().camera;
    EXPECT_OK(sconce_jitter_projection(camera.projection, {0.5f, 0.5f}, {100, 50}));
    EXPECT_NEAR(camera.projection[12], 0.01, 1e-9);
    EXPECT_NEAR(camera.projection[13], -0.02, 1e-9);
}

TEST_F(CApi, MisuseReturnsAStatusAndAMessage) {
    const auto message = [](SconceStatus status) -> std::string {
        return status == sconce_invalid ? sconce_error_message() : "not refused";
    };
    SconceContext* no_context = c_context;
    EXPECT_EQ(message(sconce_context_create(nullptr, &no_context)), "device is missing");
    EXPECT_EQ(no_context, nullptr);
    EXPECT_EQ(message(sconce_temporal_reset_history(nullptr)), "upscaler is null");
    EXPECT_EQ(message(sconce_spatial_create(c_context, nullptr)), "the result is null");

    SconceSpatialUpscaler* upscaler = nullptr;
    EXPECT_OK(sconce_spatial_create(c_context, &upscaler));
    const gpu::Texture color = ripples(1), output = target({32, 24});
    SconceSpatialInputs inputs = sconce_default_spatial_inputs();
    EXPECT_EQ(message(sconce_spatial_encode(upscaler, nullptr, nullptr, {output})), "inputs is null");
    EXPECT_EQ(message(sconce_spatial_encode(upscaler, nullptr, &inputs, {output})), "color is missing");
    inputs.color = {color};
    EXPECT_EQ(message(sconce_spatial_encode(upscaler, nullptr, &inputs, {output})), "encoder is missing");
    inputs.encoding = static_cast<SconceColorEncoding>(3);
    EXPECT_EQ(message(sconce_spatial_encode(upscaler, nullptr, &inputs, {output})),
              "encoding is none of its enumerators");
    sconce_spatial_destroy(upscaler);
    sconce_spatial_destroy(nullptr);
}

}  // namespace
}  // namespace sconce::test

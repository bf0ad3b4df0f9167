#include "support/gpu.hpp"

#include "gpu/checks.hpp"
#include "gpu/kernel.hpp"
#include "gpu/timer.hpp"

namespace sconce::gpu {
namespace {

using test::refusal;

const Shader branches{"branches",
                      "#variant FAST\n#variant FORMAT a b\n#if FAST\nfast FORMAT FORMATS\n#if FORMAT == b\nenable x;\n"
                      "#endif\n#else\nslow\n#endif\n#if !FAST\nnot\n#endif\n"};

TEST(Shader, KeepsTheChosenBranchesAndSubstitutesWholeWords) {
    EXPECT_EQ(preprocess(branches, {}), "slow\nnot\n");
    const Choice choices[]{{"FAST", true}, {"FORMAT", "b"}};
    EXPECT_EQ(preprocess(branches, choices), "enable x;\nfast b FORMATS\n");
}

TEST(Shader, RefusesAnUndeclaredVariant) {
    const Choice choices[]{{"FORMAT", "c"}};
    EXPECT_EQ(refusal([&] { preprocess(branches, choices); }), "branches has no variant FORMAT = c");
}

TEST(Kernel, CallsInOneSubmitKeepTheirOwnParameters) {
    Context& gpu = test::context();
    static const Shader store{"store",
                              "@group(0) @binding(0) var<uniform> params: vec2u;\n"
                              "@group(0) @binding(1) var<storage, read_write> values: array<u32>;\n"
                              "@compute @workgroup_size(1) fn main() { values[params.x] = params.y; }\n"};
    constexpr uint32_t calls = 300;
    const Buffer values =
        create_buffer(gpu, "values", sizeof(uint32_t) * calls, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
    Kernel kernel{gpu, "store", store};
    Timer timer{gpu};
    submit(gpu, [&](WGPUCommandEncoder encoder) {
        for (uint32_t i = 0; i < calls; ++i) {
            kernel.dispatch(encoder, {.params = std::array{i, i * i}, .bindings = {{"values", values.get()}}});
        }
    });
    const auto passes = timer.collect();
    ASSERT_EQ(passes.size(), calls);
    EXPECT_GT(passes.back().start_ms, passes.front().start_ms);
    const auto stored = read<uint32_t>(gpu, values.get());
    for (uint32_t i = 0; i < calls; ++i) ASSERT_EQ(stored[i], i * i);
}

TEST(Kernel, ABrokenShaderThrows) {
    static const Shader broken{"broken", "@compute @workgroup_size(1) fn main() { missing(); }\n"};
    EXPECT_NE(refusal([] { compile(test::context(), broken); }).find("missing"), std::string::npos);
}

TEST(Readback, ReadsAViewportOfANarrowFormat) {
    Context& gpu = test::context();
    const Texture texture = create_texture(gpu, {"bytes", {3, 2}, WGPUTextureFormat_R8Unorm, WGPUTextureUsage_None});
    write_texture(gpu, texture, std::array<uint8_t, 6>{0, 1, 2, 3, 51, 255});
    const TextureRef corner{texture, {1, 1, {2, 1}}};
    EXPECT_EQ(read<uint8_t>(gpu, corner), (std::vector<uint8_t>{51, 255}));
    EXPECT_FLOAT_EQ(test::Pixels(gpu, corner).at(0, 0), 0.2f);
}

TEST(Checks, NameTheArgumentAndTheFault) {
    const Texture texture = create_texture(test::context(), {"integers", {4, 4}, WGPUTextureFormat_R32Uint});
    EXPECT_EQ(refusal([] { check_input("color", {}); }), "color is missing");
    EXPECT_EQ(refusal([&] { check_input("color", texture, {2, 2}); }), "color is 4x4, but must be 2x2");
    EXPECT_EQ(refusal([&] { check_input("color", {texture, {3, 0, {2, 2}}}); }),
              "color has a viewport that leaves its 4x4 texture");
    EXPECT_EQ(refusal([&] { check_output("output", texture, {WGPUTextureFormat_RGBA16Float}); }),
              "output needs the format rgba16float");
    EXPECT_EQ(refusal([] { check_range("sharpness", 2, 0, 1); }), "sharpness is 2, but must be from 0 to 1");
}

TEST(Device, RefusesAnUnknownAdapterByName) {
    EXPECT_NE(refusal([] { const Device device{{.adapter = "abacus"}}; }).find("abacus"), std::string::npos);
}

}  // namespace
}  // namespace sconce::gpu

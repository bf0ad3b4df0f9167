// Devices and textures for tests.
#pragma once

#include <gtest/gtest.h>

#include <sconce/device.hpp>

#include "gpu/commands.hpp"
#include "gpu/readback.hpp"

namespace sconce::test {

/// With the adapter's optional features, or with none. Never destroyed, as drivers dislike being closed at exit.
inline Context& context(bool optional_features = true) {
    static Device* devices[2];
    Device*& device = devices[optional_features];
    if (!device) device = new Device{{.optional_features = optional_features, .emulated_f16 = true}};
    return device->context();
}

/// Runs each test with optional features and without.
struct BothDevices : testing::TestWithParam<bool> {
    Context& gpu = context(GetParam());
};

#define ON_BOTH_DEVICES(Suite)                   \
    struct Suite : sconce::test::BothDevices {}; \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Bool(), [](const auto& p) { return p.param ? "Upgraded" : "Core"; })

using Rgba = std::array<float, 4>;

/// An rgba32float texture of `texel(x, y)`.
template <class Texel>
gpu::Texture paint(Context& context, Size size, const Texel& texel) {
    std::vector<Rgba> texels;
    texels.reserve(size.area());
    for (uint32_t y = 0; y < size.height; ++y) {
        for (uint32_t x = 0; x < size.width; ++x) texels.push_back(texel(static_cast<int>(x), static_cast<int>(y)));
    }
    gpu::Texture texture = gpu::create_texture(context, {"painted", size, WGPUTextureFormat_RGBA32Float});
    gpu::write_texture(context, texture, texels);
    return texture;
}

/// A texture read back.
struct Pixels {
    Pixels(Context& context, const TextureRef& texture)
        : size(texture.size()), rgba(gpu::read_rgba(context, texture)) {}
    [[nodiscard]] float at(int x, int y, int channel = 0) const {
        return rgba.at((size_t{size.width} * y + x) * 4 + channel);
    }

    Size size;
    std::vector<float> rgba;
};

/// The message of the Error that `call` throws.
template <class Call>
std::string refusal(const Call& call) {
    try {
        call();
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing was thrown";
}

}  // namespace sconce::test

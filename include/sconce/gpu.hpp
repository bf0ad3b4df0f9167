// What every effect takes: the host's device, its textures and its camera.
#pragma once

#if __has_include(<webgpu/webgpu.h>)
#include <webgpu/webgpu.h>
#else
#include <webgpu.h>
#endif

#include <sconce/core.hpp>

#include <algorithm>
#include <array>
#include <memory>

namespace sconce {

namespace gpu {
struct Shared;
}

/// A rectangle of pixels, from the top left.
struct Viewport {
    uint32_t x = 0;
    uint32_t y = 0;
    Size size;  ///< empty: up to the texture's far corner
};

/// A rectangle in one mip and layer of a borrowed 2D texture. A bare WGPUTexture means all of its first mip.
struct TextureRef {
    TextureRef() = default;
    TextureRef(WGPUTexture texture, Viewport viewport = {}, uint32_t mip = 0, uint32_t layer = 0)
        : texture(texture), viewport(viewport), mip(mip), layer(layer) {}

    explicit operator bool() const { return texture != nullptr; }
    /// The viewport's size.
    [[nodiscard]] Size size() const;
    /// The size of the whole mip.
    [[nodiscard]] Size mip_size() const;
    [[nodiscard]] WGPUTextureFormat format() const { return wgpuTextureGetFormat(texture); }

    WGPUTexture texture = nullptr;
    Viewport viewport;
    uint32_t mip = 0;
    uint32_t layer = 0;
};

/// A 4x4 matrix, column by column. Doubles keep a camera exact far from the origin.
struct Matrix {
    Matrix() = default;
    Matrix(const float* columns) { std::copy_n(columns, 16, values.begin()); }
    Matrix(const double* columns) { std::copy_n(columns, 16, values.begin()); }

    std::array<double, 16> values{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
};

/// The host's own matrices, without jitter. Standard, reversed, infinite, off-axis and orthographic projections all
/// work as they are.
struct Camera {
    Matrix view;        ///< world to view
    Matrix projection;  ///< view to WebGPU's clip space: y up, z in [0, 1]
};

/// Borrows the host's device and holds what effects share: pipelines, samplers and a ring of uniforms.
/// It must outlive its effects, and belongs to one thread at a time. Submit at least once every 2,000 effect calls.
class Context {
public:
    explicit Context(WGPUDevice device);
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    [[nodiscard]] WGPUDevice device() const;
    [[nodiscard]] WGPUQueue queue() const;
    /// For Sconce's own layers.
    [[nodiscard]] gpu::Shared& shared() const { return *shared_; }

private:
    std::unique_ptr<gpu::Shared> shared_;
};

}  // namespace sconce

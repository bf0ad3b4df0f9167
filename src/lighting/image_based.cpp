#include "lighting/image_based.hpp"

#include <bit>

#include "gpu/kernel.hpp"
#include "gpu/shared.hpp"
#include "lighting/shaders.hpp"

namespace sconce::lighting {
namespace {

constexpr Size brdf_table_size{32, 32};

/// Params in prefilter.wgsl.
struct PrefilterParams {
    float mip_fraction;
    uint32_t samples;
};

gpu::Texture create_cube(const Context& context, uint32_t side, uint32_t mips) {
    return gpu::create_texture(
        context,
        {"environment", {side, side}, WGPUTextureFormat_RGBA16Float, WGPUTextureUsage_StorageBinding, mips, 6});
}

gpu::TextureView view_of(WGPUTexture cube, WGPUTextureViewDimension dimension, uint32_t first_mip, uint32_t mips) {
    const WGPUTextureViewDescriptor descriptor{.dimension = dimension,
                                               .baseMipLevel = first_mip,
                                               .mipLevelCount = mips,
                                               .arrayLayerCount = 6,
                                               .aspect = WGPUTextureAspect_All};
    return gpu::TextureView{wgpuTextureCreateView(cube, &descriptor)};
}

gpu::TextureView faces_of(WGPUTexture cube, uint32_t mip) {
    return view_of(cube, WGPUTextureViewDimension_2DArray, mip, 1);
}

gpu::Groups groups_for(uint32_t side) { return {(side + 7) / 8, (side + 7) / 8, 3}; }

}  // namespace

gpu::TextureView integrate_brdf(Context& context, WGPUCommandEncoder encoder) {
    const gpu::Texture table =
        gpu::create_texture(context, {"BRDF table", brdf_table_size, WGPUTextureFormat_RGBA16Float});
    gpu::Kernel{context, "brdf table", shaders::brdf_table}.dispatch(
        encoder, {.bindings = {{"table", table}}, .groups = gpu::groups_covering(brdf_table_size, {16, 8})});
    return gpu::create_view(table);
}

gpu::Sampler create_panorama_sampler(const Context& context) {
    const WGPUSamplerDescriptor descriptor{
        .addressModeU = WGPUAddressMode_Repeat,
        .addressModeV = WGPUAddressMode_ClampToEdge,
        .addressModeW = WGPUAddressMode_ClampToEdge,
        .magFilter = WGPUFilterMode_Linear,
        .minFilter = WGPUFilterMode_Linear,
        .mipmapFilter = WGPUMipmapFilterMode_Nearest,
        .maxAnisotropy = 1,
    };
    return gpu::Sampler{wgpuDeviceCreateSampler(context.device(), &descriptor)};
}

gpu::TextureView prefilter_environment(Context& context, WGPUCommandEncoder encoder, WGPUTexture panorama) {
    const uint32_t side = std::clamp(std::bit_ceil(wgpuTextureGetWidth(panorama)), 64u, max_prefiltered_width / 4);
    // A panorama of 64 pixels or fewer is too smooth to need more.
    const uint32_t last_mip_side = side > 64 ? 16 : 8;
    const uint32_t last_mip_samples = side > 64 ? 2048 : 256;
    const bool is_uniform = TextureRef{panorama}.size().area() == 1;
    const uint32_t mips = std::bit_width(side / last_mip_side);
    const gpu::Texture plain = create_cube(context, side, mips + 1);
    const gpu::Texture filtered = create_cube(context, side, mips);

    gpu::Kernel{context, "environment", shaders::panorama_to_cube}.dispatch(
        encoder, {.bindings = {{"panorama", TextureRef{panorama}},
                               {"around", create_panorama_sampler(context).get()},
                               {"faces", faces_of(plain, 0).get()}},
                  .groups = groups_for(side)});

    gpu::Kernel prefilter{context, "environment", shaders::prefilter};
    const auto filter = [&](WGPUTextureView source, WGPUTexture target, uint32_t mip, PrefilterParams params) {
        prefilter.dispatch(encoder, {.params = params,
                                     .bindings = {{"cube", source}, {"faces", faces_of(target, mip).get()}},
                                     .groups = groups_for(side >> mip)});
    };
    for (uint32_t mip = 1; mip <= mips; ++mip) {
        filter(view_of(plain, WGPUTextureViewDimension_Cube, mip - 1, 1), plain, mip, {0, 1});
    }
    const gpu::TextureView source = view_of(plain, WGPUTextureViewDimension_Cube, 0, mips + 1);
    for (uint32_t mip = 0; mip < mips; ++mip) {
        // Wider lobes need more samples, and their mips are smaller.
        const uint32_t wanted = std::max(last_mip_samples >> (2 * (mips - 1 - mip)), 32u);
        const uint32_t samples = mip == 0 || is_uniform ? 1 : wanted;
        filter(source, filtered, mip, {float(mip) / float(mips - 1), samples});
    }
    return view_of(filtered, WGPUTextureViewDimension_Cube, 0, mips);
}

}  // namespace sconce::lighting

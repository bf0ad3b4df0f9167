#include "gpu_scene/textures.hpp"

#include <glm/common.hpp>

#include <mutex>
#include <queue>

#include "gpu/resources.hpp"
#include "gpu/shared.hpp"
#include "gpu_scene/mipmaps.hpp"

namespace sconce::gpu_scene {
namespace {

constexpr uint16_t max_anisotropy = 16;

uint32_t longer_side(Size size) { return std::max(size.width, size.height); }

size_t bytes_with_mips(Size size) {
    return size.area() * sizeof(glm::u8vec4) + (longer_side(size) > 1 ? bytes_with_mips(halved(size)) : 0);
}

std::string mebibytes(size_t bytes) { return std::to_string((bytes + (1 << 20) - 1) >> 20) + " MiB"; }

/// Halves the largest of `sizes` first, as that frees the most memory for the least visible loss.
void shrink_to_fit(std::vector<Size>& sizes, size_t budget_bytes, uint32_t max_side,
                   std::vector<std::string>& notices) {
    const std::vector<Size> wanted = sizes;
    const auto count_changed = [&](const std::vector<Size>& before) {
        size_t changed = 0;
        for (size_t i = 0; i < sizes.size(); ++i) changed += sizes[i] != before[i];
        return std::to_string(changed) + " of " + std::to_string(sizes.size()) + " textures were shrunk to fit ";
    };

    size_t total = 0;
    std::priority_queue<std::pair<size_t, size_t>> by_bytes;
    for (size_t i = 0; i < sizes.size(); ++i) {
        while (longer_side(sizes[i]) > max_side) sizes[i] = halved(sizes[i]);
        by_bytes.emplace(bytes_with_mips(sizes[i]), i);
        total += bytes_with_mips(sizes[i]);
    }
    if (sizes != wanted) notices.push_back(count_changed(wanted) + std::to_string(max_side) + " pixels a side");

    const std::vector<Size> allowed = sizes;
    const size_t needed = total;
    while (total > budget_bytes && longer_side(sizes[by_bytes.top().second]) > 1) {
        const auto [bytes, largest] = by_bytes.top();
        by_bytes.pop();
        sizes[largest] = halved(sizes[largest]);
        by_bytes.emplace(bytes_with_mips(sizes[largest]), largest);
        total -= bytes - bytes_with_mips(sizes[largest]);
    }
    if (sizes != allowed) {
        notices.push_back(count_changed(allowed) + "the budget of " + mebibytes(budget_bytes) + "; they need " +
                          mebibytes(needed) + " at full size");
    }
}

/// The context belongs to one thread at a time, so it is used only under `turn`.
gpu::TextureView upload(const Context& context, const ByteImage& image, Encoding encoding, Size size,
                        std::mutex& turn) {
    std::vector<ByteImage> smaller;
    for (uint32_t mip = 1; mip < mip_count(image.size); ++mip) {
        smaller.push_back(halved(mip == 1 ? image : smaller.back(), encoding));
    }

    const std::scoped_lock lock{turn};
    const auto format = encoding == Encoding::srgb ? WGPUTextureFormat_RGBA8UnormSrgb : WGPUTextureFormat_RGBA8Unorm;
    const uint32_t mips = mip_count(size);
    const gpu::Texture texture =
        gpu::create_texture(context, {"material texture", size, format, WGPUTextureUsage_None, mips});
    const uint32_t skipped = mip_count(image.size) - mips;
    for (uint32_t mip = 0; mip < mips; ++mip) {
        const ByteImage& level = mip + skipped == 0 ? image : smaller[mip + skipped - 1];
        gpu::write_texture(context, {texture, {}, mip}, level.pixels);
    }
    return gpu::TextureView{wgpuTextureCreateView(texture, nullptr)};
}

WGPUAddressMode address_mode(Wrap wrap) {
    if (wrap == Wrap::clamp) return WGPUAddressMode_ClampToEdge;
    return wrap == Wrap::repeat ? WGPUAddressMode_Repeat : WGPUAddressMode_MirrorRepeat;
}

WGPUFilterMode filter_mode(Filter filter) {
    return filter == Filter::linear ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest;
}

}  // namespace

Image without_bad_values(Image image) {
    for (glm::vec4& pixel : image.pixels) {
        for (int i = 0; i < 4; ++i) pixel[i] = std::isfinite(pixel[i]) && pixel[i] > 0 ? pixel[i] : 0;
    }
    return image;
}

float half_float_scale(std::span<const Image> images) {
    float peak = 0;
    for (const Image& image : images) {
        for (const glm::vec4& texel : image.pixels) peak = std::max({peak, texel.r, texel.g, texel.b});
    }
    return std::isnormal(peak) ? std::exp2(std::max(std::ceil(std::log2(peak)) - 15, -100.0f)) : 1;
}

gpu::Sampler create_sampler(const Context& context, const Sampler& wanted) {
    // WebGPU allows anisotropy only where every filter is linear, and that includes the one between mips.
    const bool smooth = wanted.magnify == Filter::linear && wanted.mipmaps;
    const WGPUSamplerDescriptor descriptor{
        .addressModeU = address_mode(wanted.wrap_u),
        .addressModeV = address_mode(wanted.wrap_v),
        .addressModeW = WGPUAddressMode_ClampToEdge,
        .magFilter = filter_mode(wanted.magnify),
        .minFilter = smooth ? WGPUFilterMode_Linear : filter_mode(wanted.minify),
        .mipmapFilter =
            smooth || wanted.mipmaps == Filter::linear ? WGPUMipmapFilterMode_Linear : WGPUMipmapFilterMode_Nearest,
        // Just above 0, so that the minifying filter is still chosen.
        .lodMaxClamp = wanted.mipmaps ? 32.0f : 0.25f,
        .maxAnisotropy = smooth ? max_anisotropy : uint16_t{1},
    };
    return gpu::Sampler{wgpuDeviceCreateSampler(context.device(), &descriptor)};
}

HdrTexture::HdrTexture(const Context& context, const char* label, const Image& image, uint32_t max_side) {
    Image texels = without_bad_values(image);
    max_side = std::min(max_side, context.shared().limits.maxTextureDimension2D);
    while (longer_side(texels.size) > max_side) texels = halved(texels);

    scale = half_float_scale({&texels, 1});
    for (glm::vec4& texel : texels.pixels) texel = {glm::vec3{texel} / scale, 1};

    texture = gpu::create_texture(context, {label, texels.size, WGPUTextureFormat_RGBA16Float, WGPUTextureUsage_None});
    gpu::write_texture(context, texture, to_halves(texels));
}

Textures::Textures(const Context& context, const Scene& scene, std::vector<ImageUse> uses, size_t budget_bytes,
                   std::vector<std::string>& notices)
    : context_(&context) {
    std::ranges::sort(uses);
    uses.erase(std::ranges::unique(uses).begin(), uses.end());
    std::vector<Size> sizes;
    for (const ImageUse& use : uses) {
        sizes.push_back(scene.images.at(use.image).size);
        if (sizes.back().empty()) throw Error{"the scene's image " + std::to_string(use.image) + " has no pixels"};
        images_[use] = {};
    }
    if (!sizes.empty()) shrink_to_fit(sizes, budget_bytes, context.shared().limits.maxTextureDimension2D, notices);

    std::mutex turn;
    parallel_for(uses.size(), [&](size_t i) {
        images_.at(uses[i]) = upload(context, scene.images[uses[i].image], uses[i].encoding, sizes[i], turn);
    });
    white_ = upload(context, ByteImage{{1, 1}, glm::u8vec4{255}}, Encoding::linear, {1, 1}, turn);
}

SampledTexture Textures::material_texture(const TextureSlot& slot, Encoding encoding) {
    return {images_.at({slot.image, encoding}), sampler(slot.sampler)};
}

WGPUSampler Textures::sampler(const Sampler& wanted) {
    for (const auto& [known, handle] : samplers_) {
        if (known == wanted) return handle;
    }
    return samplers_.emplace_back(wanted, create_sampler(*context_, wanted)).second;
}

}  // namespace sconce::gpu_scene

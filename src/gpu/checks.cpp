#include "gpu/checks.hpp"

#include <cstdio>

#include "gpu/formats.hpp"

namespace sconce::gpu {
namespace {

[[noreturn]] void refuse(const char* name, const std::string& fault) { throw Error{name + (" " + fault)}; }

void check_texture(const char* name, const TextureRef& ref, Size size) {
    if (!ref) refuse(name, "is missing");
    if (wgpuTextureGetDimension(ref.texture) != WGPUTextureDimension_2D || wgpuTextureGetSampleCount(ref.texture) > 1) {
        refuse(name, "must be a 2D texture without multisampling");
    }
    if (ref.mip >= wgpuTextureGetMipLevelCount(ref.texture)) refuse(name, "has no mip " + std::to_string(ref.mip));
    if (ref.layer >= wgpuTextureGetDepthOrArrayLayers(ref.texture)) {
        refuse(name, "has no layer " + std::to_string(ref.layer));
    }
    const Size used = ref.size();
    const Size whole = ref.mip_size();
    if (used.empty() || uint64_t{ref.viewport.x} + used.width > whole.width ||
        uint64_t{ref.viewport.y} + used.height > whole.height) {
        refuse(name, "has a viewport that leaves its " + to_string(whole) + " texture");
    }
    if (!size.empty() && used != size) refuse(name, "is " + to_string(used) + ", but must be " + to_string(size));
}

std::string number(float value) {
    char digits[24];
    std::snprintf(digits, sizeof digits, "%g", value);
    return digits;
}

}  // namespace

void check_input(const char* name, const TextureRef& texture, Size size) {
    check_texture(name, texture, size);
    if (!(wgpuTextureGetUsage(texture.texture) & WGPUTextureUsage_TextureBinding)) {
        refuse(name, "needs the usage TextureBinding");
    }
    if (!is_float_format(texture.format())) refuse(name, "has an integer format, but needs a float or normalized one");
}

std::string_view check_output(const char* name, const TextureRef& texture,
                              std::initializer_list<WGPUTextureFormat> formats, Size size) {
    check_texture(name, texture, size);
    if (std::ranges::count(formats, texture.format()) == 0) {
        std::string names;
        for (const WGPUTextureFormat format : formats)
            (names += names.empty() ? "" : " or ") += format_info(format).name;
        refuse(name, "needs the format " + names);
    }
    if (!(wgpuTextureGetUsage(texture.texture) & WGPUTextureUsage_StorageBinding)) {
        refuse(name, "needs the usage StorageBinding");
    }
    return format_info(texture.format()).name;
}

void check_distinct(const char* input_name, const TextureRef& input, const TextureRef& output) {
    if (input.texture == output.texture && input.mip == output.mip && input.layer == output.layer) {
        refuse(input_name, "is also the output, which needs a texture of its own");
    }
}

void check_range(const char* name, float value, float lowest, float highest) {
    if (value >= lowest && value <= highest) return;
    refuse(name, "is " + number(value) + ", but must be from " + number(lowest) + " to " + number(highest));
}

}  // namespace sconce::gpu

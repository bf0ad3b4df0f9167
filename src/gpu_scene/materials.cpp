#include "gpu_scene/materials.hpp"

#include <glm/gtc/matrix_access.hpp>

namespace sconce::gpu_scene {
namespace {

struct Role {
    std::optional<TextureSlot> Material::* slot;
    Encoding encoding;
};

constexpr std::array<Role, role_count> roles{{
    {&Material::base_color_texture, Encoding::srgb},
    {&Material::metallic_roughness_texture, Encoding::linear},
    {&Material::normal_texture, Encoding::linear},
    {&Material::occlusion_texture, Encoding::linear},
    {&Material::emissive_texture, Encoding::srgb},
    {&Material::specular_texture, Encoding::linear},
    {&Material::specular_color_texture, Encoding::srgb},
    {&Material::transmission_texture, Encoding::linear},
}};

constexpr uint32_t unlit_flag = 0x100;
constexpr uint32_t blended_flag = 0x200;
constexpr uint32_t casts_shadows_flag = 0x400;

MaterialRecord factors_of(const Material& material) {
    const float amplitude = (material.ior - 1) / (material.ior + 1);
    return {
        .base_color = material.base_color,
        .emissive = material.unlit ? glm::vec3{0} : material.emissive,
        .alpha_cutoff = material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : 0,
        .specular_color = material.specular_color * amplitude * amplitude,
        .specular = material.specular,
        .metallic = material.metallic,
        .roughness = material.roughness,
        .normal_scale = material.normal_scale,
        .occlusion_strength = material.occlusion_strength,
        .transmission = material.unlit ? 0 : material.transmission,
        .flags = (material.unlit ? unlit_flag : 0) | (material.alpha_mode == AlphaMode::blend ? blended_flag : 0),
    };
}

}  // namespace

MaterialTraits::MaterialTraits(const Material& material, std::vector<std::string>& notices)
    : record(factors_of(material)), double_sided(material.double_sided) {
    for (uint32_t role = 0; role < role_count; ++role) {
        const std::optional<TextureSlot>& slot = material.*roles[role].slot;
        if (!slot) continue;
        const uint32_t uv_set = std::ranges::find(texcoords, slot->texcoord) - texcoords.begin();
        if (uv_set == 2) {
            notices.push_back("material \"" + material.name + "\" uses more than two sets of texture coordinates; " +
                              "its texture on set " + std::to_string(slot->texcoord) + " was left out");
            continue;
        }
        if (uv_set == texcoords.size()) texcoords.push_back(slot->texcoord);
        record.mappings[role] = {glm::row(slot->transform, 0), uv_set, glm::row(slot->transform, 1)};
        record.flags |= 1u << role;
        maps[role] = {&*slot, roles[role].encoding};
    }

    const bool blended = material.alpha_mode == AlphaMode::blend;
    const bool transmits = record.transmission > 0;
    // Such as a light panel that the camera is not to see.
    const bool is_invisible = material.base_color.a == 0 && (blended || record.alpha_cutoff > 0);
    is_lit = !material.unlit && !is_invisible;
    may_be_solid = !is_invisible && !transmits && !(blended && material.base_color.a < solid_alpha);
    may_be_clear = !is_invisible && (transmits || blended);
    may_have_holes = material.alpha_mode != AlphaMode::opaque;
    // Unlit meshes are often skies and backdrops, which would put the whole scene in shade.
    casts_shadows = is_lit && record.transmission <= 0.5f && !(blended && material.base_color.a < 0.5f);
    if (casts_shadows) record.flags |= casts_shadows_flag;
}

GpuMaterial::GpuMaterial(const Material& material, Textures& scene_textures, std::vector<std::string>& notices)
    : MaterialTraits(material, notices) {
    std::ranges::transform(maps, textures.begin(), [&](const Map& map) {
        return map.slot ? scene_textures.material_texture(*map.slot, map.encoding) : scene_textures.placeholder();
    });
}

void list_images(const Material& material, std::vector<ImageUse>& uses) {
    for (const Role& role : roles) {
        if (const std::optional<TextureSlot>& slot = material.*role.slot) uses.push_back({slot->image, role.encoding});
    }
}

}  // namespace sconce::gpu_scene

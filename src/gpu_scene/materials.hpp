// Materials as shaders read them.
#pragma once

#include <array>

#include "gpu_scene/textures.hpp"

namespace sconce::gpu_scene {

/// The textures that a material may have, in the order of the roles in material.wgsl.
inline constexpr size_t role_count = 8;

/// Blended surfaces count as solid from this alpha up. SOLID_ALPHA in material.wgsl.
inline constexpr float solid_alpha = 0.99f;

/// Material in material.wgsl, which describes the fields.
struct MaterialRecord {
    struct alignas(16) Mapping {
        glm::vec3 to_u;
        uint32_t uv_set;
        glm::vec3 to_v;
    };
    glm::vec4 base_color;
    glm::vec3 emissive;
    float alpha_cutoff;
    glm::vec3 specular_color;
    float specular;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float transmission;
    uint32_t flags;
    std::array<Mapping, role_count> mappings;
};
static_assert(sizeof(MaterialRecord) == 336);

/// All of a material but its textures, which a rasterizer and a ray tracer bind in different ways.
struct MaterialTraits {
    struct Map {
        const TextureSlot* slot = nullptr;
        Encoding encoding = Encoding::linear;
    };

    MaterialTraits(const Material& material, std::vector<std::string>& notices);

    MaterialRecord record;
    std::array<Map, role_count> maps;
    std::vector<uint32_t> texcoords;  ///< the sets that its vertices carry: at most two

    bool double_sided;
    bool is_lit;          ///< it is drawn, and light falls on it
    bool may_be_solid;    ///< some of it may hide what is behind
    bool may_be_clear;    ///< some of it may have to be blended
    bool may_have_holes;  ///< not all of it is solid
    bool casts_shadows;
};

struct GpuMaterial : MaterialTraits {
    GpuMaterial(const Material& material, Textures& scene_textures, std::vector<std::string>& notices);

    std::array<SampledTexture, role_count> textures;
};

/// Adds the images that `material` reads.
void list_images(const Material& material, std::vector<ImageUse>& uses);

}  // namespace sconce::gpu_scene

#include <algorithm>

#include "io/gltf/load.hpp"

namespace sconce::gltf {
namespace {

/// Exporters overshoot a factor's range by rounding, or on purpose for engines that allow it.
float fraction(const Field& field, float fallback) { return std::clamp(field.number(fallback), 0.0, 1.0); }

void read_surface(const Field& field, Textures& textures, Material& material) {
    const Field pbr = field["pbrMetallicRoughness"];
    material.base_color = glm::clamp(pbr["baseColorFactor"].numbers(material.base_color), 0.0f, 1.0f);
    material.base_color_texture = textures.slot(pbr["baseColorTexture"]);
    material.metallic = fraction(pbr["metallicFactor"], material.metallic);
    material.roughness = fraction(pbr["roughnessFactor"], material.roughness);
    material.metallic_roughness_texture = textures.slot(pbr["metallicRoughnessTexture"]);
    material.normal_texture = textures.slot(field["normalTexture"]);
    material.normal_scale = field["normalTexture"]["scale"].number(material.normal_scale);
    material.occlusion_texture = textures.slot(field["occlusionTexture"]);
    material.occlusion_strength = fraction(field["occlusionTexture"]["strength"], material.occlusion_strength);
}

void read_emission(const Field& field, Textures& textures, Material& material) {
    const double strength = field.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
    const glm::dvec3 radiance = field["emissiveFactor"].numbers(glm::dvec3{0}) * strength;
    material.emissive = glm::clamp(radiance, 0.0, double{std::numeric_limits<float>::max()});
    material.emissive_texture = textures.slot(field["emissiveTexture"]);
}

void read_dielectric(const Field& field, Textures& textures, Material& material) {
    const float ior = field.extension("KHR_materials_ior")["ior"].number(material.ior);
    material.ior = ior == 0 ? 0 : std::max(ior, 1.0f);

    const Field specular = field.extension("KHR_materials_specular");
    material.specular = fraction(specular["specularFactor"], material.specular);
    material.specular_texture = textures.slot(specular["specularTexture"]);
    material.specular_color = glm::max(specular["specularColorFactor"].numbers(material.specular_color), 0.0f);
    material.specular_color_texture = textures.slot(specular["specularColorTexture"]);

    const Field transmission = field.extension("KHR_materials_transmission");
    material.transmission = fraction(transmission["transmissionFactor"], material.transmission);
    material.transmission_texture = textures.slot(transmission["transmissionTexture"]);
}

Material read_material(const Field& field, Textures& textures) {
    Material material{.name = std::string{field["name"].text("")}};
    material.alpha_mode = field["alphaMode"].choice<AlphaMode>(
        {{"OPAQUE", AlphaMode::opaque}, {"MASK", AlphaMode::mask}, {"BLEND", AlphaMode::blend}});
    material.alpha_cutoff = field["alphaCutoff"].number(material.alpha_cutoff);
    material.double_sided = field["doubleSided"].boolean(false);
    material.unlit = bool{field.extension("KHR_materials_unlit")};
    read_surface(field, textures, material);
    read_emission(field, textures, material);
    read_dielectric(field, textures, material);
    material.lightmap = textures.lightmap(field.extension(lightmap_extension));
    if (!material.lightmap) material.lightmap = textures.moz_lightmap(field.extension("MOZ_lightmap"));
    return material;
}

}  // namespace

void load_materials(const Field& root, Textures& textures, Scene& scene) {
    for (const Field& field : root["materials"].items()) scene.materials.push_back(read_material(field, textures));
}

}  // namespace sconce::gltf

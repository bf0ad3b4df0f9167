#include "trace/materials.hpp"

#include "gpu/resources.hpp"

namespace sconce::trace {
namespace {

constexpr size_t atlas_budget_bytes = 256 << 20;
/// OCCLUSION in material.wgsl. Rays find the occlusion themselves.
constexpr size_t occlusion_role = 3;

/// TracedMaterial in surface.wgsl.
struct TracedMaterial {
    gpu_scene::MaterialRecord factors;
    std::array<TextureRegion, gpu_scene::role_count> regions;
};

/// Above 0 unless the image is black, since a light that is never drawn is found only by chance.
float mean_luminance(const ByteImage& image) {
    std::array<size_t, 256> counts{};
    for (const glm::u8vec4& pixel : image.pixels) ++counts[std::max({pixel.r, pixel.g, pixel.b})];
    double sum = 0;
    for (size_t code = 0; code < counts.size(); ++code) sum += double(counts[code]) * srgb_to_linear(code / 255.0f);
    return float(sum / double(std::max(image.pixels.size(), size_t{1})));
}

}  // namespace

uint32_t Materials::add(Index material, std::vector<std::string>& notices) {
    const auto [entry, is_new] = indices_.emplace(material, used_.size());
    if (!is_new) return entry->second;
    const Material& source = scene_->materials.at(material);
    gpu_scene::MaterialTraits& traits = used_.emplace_back(source, notices);
    traits.maps[occlusion_role] = {};
    // Where an unlit surface takes part at all, it is a plain diffuser.
    if (source.unlit) traits.record.metallic = traits.record.specular = 0;

    float radiance = luminance(traits.record.emissive);
    if (radiance > 0 && source.emissive_texture) {
        radiance *= mean_luminance(scene_->images.at(source.emissive_texture->image));
    }
    mean_radiances_.push_back(radiance);
    return entry->second;
}

Materials::Uploaded Materials::upload(const Context& context, uint32_t longest_side, float light_unit) const {
    const auto atlas_of = [&](Encoding encoding) {
        std::set<Index> images;
        for (const gpu_scene::MaterialTraits& material : used_) {
            for (const auto& map : material.maps) {
                if (map.slot && map.encoding == encoding) images.insert(map.slot->image);
            }
        }
        return TextureAtlas{context, *scene_, images, encoding, longest_side, atlas_budget_bytes};
    };
    Uploaded uploaded{{}, atlas_of(Encoding::srgb), atlas_of(Encoding::linear)};

    std::vector<TracedMaterial> records(std::max(used_.size(), size_t{1}));
    for (size_t i = 0; i < used_.size(); ++i) {
        records[i].factors = used_[i].record;
        records[i].factors.emissive /= light_unit;
        std::ranges::transform(used_[i].maps, records[i].regions.begin(), [&](const auto& map) {
            const TextureAtlas& atlas = map.encoding == Encoding::srgb ? uploaded.color_atlas : uploaded.data_atlas;
            return map.slot ? atlas.region(*map.slot) : TextureRegion{};
        });
    }
    uploaded.records = gpu::create_storage(context, "the scene's materials", records);
    return uploaded;
}

}  // namespace sconce::trace

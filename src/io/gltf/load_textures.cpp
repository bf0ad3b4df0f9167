#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/gltf/load.hpp"
#include "io/gltf/stored.hpp"
#include "io/gltf/uri.hpp"
#include "io/images/codecs.hpp"

namespace sconce::gltf {
namespace {

constexpr size_t max_texels = size_t{1} << 32;

Wrap read_wrap(const Field& field) {
    switch (field.integer(10497)) {
        case 10497:
            return Wrap::repeat;
        case 33071:
            return Wrap::clamp;
        case 33648:
            return Wrap::mirrored_repeat;
        default:
            field.fail("is not a wrapping mode");
    }
}

/// OpenGL's codes, in which bit 0 is set for a linear filter, and bit 1 for one between mipmaps.
Sampler read_sampler(const Field& field) {
    constexpr size_t nearest = 9728;
    constexpr size_t first_with_mipmaps = 9984;
    static constexpr size_t trilinear = 9987;
    const auto filter = [](size_t bit) { return bit != 0 ? Filter::linear : Filter::nearest; };
    const auto code_of = [&](const Field& code) {
        const size_t value = code.integer(trilinear);
        if (value / 2 != nearest / 2 && value / 4 != first_with_mipmaps / 4) code.fail("is not a filter");
        return value;
    };
    const size_t minify = code_of(field["minFilter"]);
    return {.magnify = filter(code_of(field["magFilter"]) & 1),
            .minify = filter(minify & 1),
            .mipmaps = minify >= first_with_mipmaps ? std::optional{filter(minify & 2)} : std::nullopt,
            .wrap_u = read_wrap(field["wrapS"]),
            .wrap_v = read_wrap(field["wrapT"])};
}

/// Some exporters divide bright lightmaps by alpha to fit 8 bits, and say so in the image's extras.
bool is_rgbd(const Field& image) { return image["extras"].is_object() && image["extras"]["format"].is("RGBD"); }

void check_back(const Field& binding, const Lightmap& lightmap, const Scene& scene) {
    bool fits = scene.lightmap_images[*lightmap.back_image].size == scene.lightmap_images[lightmap.texture.image].size;
    if (const auto back = lightmap.back_direction_image)
        fits = fits && lightmap.direction && scene.images[*back].size == scene.images[lightmap.direction->image].size;
    if (!fits) binding.fail("has images for the back that differ in size from those for the front");
}

struct Decoding {
    Field image;
    ByteSpan bytes;
    std::function<void(ByteSpan)> run;

    template <typename Work>
    void blaming(const Work& work) const {
        const std::string_view uri = image["uri"].text("data:");
        image.blaming([&] { is_data_uri(uri) ? work() : io::blaming(std::string{uri}, work); });
    }
};

void run_all(std::vector<Decoding> decodings) {
    size_t texels = 0;
    for (const Decoding& decoding : decodings) {
        decoding.blaming([&] {
            if (io::is_ktx2(decoding.bytes)) {
                throw Error{
                    "is a KTX2 texture (KHR_texture_basisu) with no PNG or JPEG fallback, which Sconce cannot read: "
                    "render and bake before compressing textures"};
            }
            texels += io::measure_image(decoding.bytes).area();
            if (texels > max_texels)
                throw Error{fmt::format("takes the textures over the limit of {} texels", max_texels)};
        });
    }
    // The largest go first, so that no thread is left with one at the end.
    std::ranges::stable_sort(decodings, std::greater{}, [](const Decoding& decoding) { return decoding.bytes.size(); });
    parallel_for(decodings.size(),
                 [&](size_t i) { decodings[i].blaming([&] { decodings[i].run(decodings[i].bytes); }); });
}

}  // namespace

Field source_of(const Field& texture) {
    if (const Field hdr = hdr_source_of(texture)) return hdr;
    if (const Field webp = texture.extension("EXT_texture_webp")["source"]) return webp;
    return texture["source"] ? texture["source"] : texture.extension("KHR_texture_basisu")["source"];
}

float read_amount(const Field& field, std::optional<double> fallback) {
    if (field.number(fallback) < 0) field.fail("must not be negative");
    return field.number(fallback);
}

glm::mat3x2 uv_transform(glm::vec2 offset, float rotation, glm::vec2 scale) {
    const float cosine = std::cos(rotation);
    const float sine = std::sin(rotation);
    return {scale.x * glm::vec2{cosine, -sine}, scale.y * glm::vec2{sine, cosine}, offset};
}

UvParts::UvParts(const glm::mat3x2& transform)
    : offset{transform[2]}, rotation{transform[0].y == 0 ? 0 : std::atan2(-transform[0].y, transform[0].x)} {
    const glm::mat3x2 turn = uv_transform({}, rotation, {1, 1});
    scale = {glm::dot(transform[0], turn[0]), glm::dot(transform[1], turn[1])};
}

std::optional<TextureSlot> Textures::slot(const Field& info, Places& places, Encoding encoding,
                                          uint32_t default_texcoord) {
    if (!info) return std::nullopt;
    const Field root = asset_.root();
    const Field texture = info["index"].lookup(root["textures"]);
    const std::optional<Index> image = source_of(texture).optional_index(asset_.images.size());
    if (!image) return std::nullopt;
    if (hdr_source_of(texture)) high_dynamic_range_.insert(*image);

    const Field transform = info.extension(texture_transform_extension);
    const size_t texcoord = transform["texCoord"].integer(info["texCoord"].integer(default_texcoord));
    return TextureSlot{
        .image = places.try_emplace({*image, encoding}, places.size()).first->second,
        .sampler = texture["sampler"] ? read_sampler(texture["sampler"].lookup(root["samplers"])) : Sampler{},
        .texcoord = static_cast<uint32_t>(std::min(texcoord, max_texcoord_sets)),
        .transform = uv_transform(transform["offset"].numbers(glm::vec2{0}), transform["rotation"].number(0),
                                  transform["scale"].numbers(glm::vec2{1}))};
}

std::optional<TextureSlot> Textures::slot(const Field& info) { return slot(info, images_, Encoding::linear); }

std::optional<Lightmap> Textures::lightmap(const Field& binding) {
    if (!binding) return std::nullopt;
    if (!binding["lightmapTexture"]) binding["lightmapTexture"].fail("is missing");
    const auto encoding =
        binding["encoding"].choice<Encoding>({{"linear", Encoding::linear}, {"srgb", Encoding::srgb}});
    const auto texture = slot(binding["lightmapTexture"], lightmaps_, encoding);
    if (!texture) return std::nullopt;
    Lightmap lightmap{*texture, read_amount(binding["intensity"], 1), slot(binding["directionTexture"])};
    const Field back = binding.extension(bake_extension);
    if (const auto light = slot(back["backTexture"], lightmaps_, encoding)) {
        lightmap.back_image = light->image;
        if (const auto direction = slot(back["backDirectionTexture"])) lightmap.back_direction_image = direction->image;
        two_sided_.emplace_back(binding, lightmap);
    }
    return lightmap;
}

std::optional<Lightmap> Textures::moz_lightmap(const Field& extension) {
    const auto texture = slot(extension, lightmaps_, Encoding::srgb, 1);
    if (!texture) return std::nullopt;
    return Lightmap{*texture, read_amount(extension["intensity"], 1)};
}

void Textures::finish(Scene& scene, const SceneOptions& options) const {
    scene.images.resize(images_.size());
    scene.lightmap_images.resize(lightmaps_.size());
    if (!options.images) return;

    const Field images = asset_.root()["images"];
    std::vector<Decoding> decodings;
    for (const auto& [source, place] : images_) {
        decodings.push_back({images.at(source.first), asset_.image(source.first),
                             [&](ByteSpan bytes) { scene.images[place] = io::decode_codes(bytes); }});
    }
    if (!options.baked_light) return run_all(std::move(decodings));
    for (const auto& [source, place] : lightmaps_) {
        decodings.push_back({images.at(source.first), asset_.image(source.first), [&](ByteSpan bytes) {
                                 scene.lightmap_images[place] =
                                     decode_light(bytes, {source.second, is_rgbd(images.at(source.first)),
                                                          high_dynamic_range_.contains(source.first)});
                             }});
    }
    run_all(std::move(decodings));
    for (const auto& [binding, lightmap] : two_sided_) check_back(binding, lightmap, scene);
}

}  // namespace sconce::gltf

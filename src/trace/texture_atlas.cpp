#include "trace/texture_atlas.hpp"

#include "gpu/resources.hpp"
#include "gpu_scene/mipmaps.hpp"

namespace sconce::trace {
namespace {

/// Two of the largest images fit across a layer, with their borders.
constexpr uint32_t layer_side = 4104;
constexpr uint32_t largest_image = 4096;

struct Item {
    Index image;
    Size size;  ///< without its border
    uint32_t x = 0;
    uint32_t y = 0;
    uint32_t layer = 0;
};

void shrink(std::vector<Item>& items, uint32_t longest_side, size_t budget_bytes) {
    for (;; longest_side /= 2) {
        size_t bytes = 0;
        for (Item& item : items) {
            while (std::max(item.size.width, item.size.height) > longest_side) item.size = gpu_scene::halved(item.size);
            bytes += item.size.area() * sizeof(glm::u8vec4);
        }
        if (bytes <= budget_bytes || longest_side == 1) return;
    }
}

/// Lays the items on shelves, tallest first. Returns the size of a layer.
Size arrange(std::vector<Item>& items) {
    std::ranges::stable_sort(items, std::greater{}, [](const Item& item) { return item.size.height; });
    Size used{1, 1};
    glm::uvec3 next{0};
    uint32_t shelf_height = 0;
    for (Item& item : items) {
        const Size room{item.size.width + 2, item.size.height + 2};
        if (next.x + room.width > layer_side) next = {0, next.y + std::exchange(shelf_height, 0), next.z};
        if (next.y + room.height > layer_side) next = {0, 0, next.z + 1};
        std::tie(item.x, item.y, item.layer) = std::tuple{next.x, next.y, next.z};
        next.x += room.width;
        shelf_height = std::max(shelf_height, room.height);
        used = {std::max(used.width, next.x), std::max(used.height, next.y + room.height)};
    }
    return used;
}

ByteImage with_border(const ByteImage& original, Size size, Encoding encoding) {
    ByteImage smaller;
    const ByteImage* image = &original;
    for (; image->size != size; image = &smaller) smaller = gpu_scene::halved(*image, encoding);
    ByteImage bordered{{size.width + 2, size.height + 2}};
    for (uint32_t y = 0; y < bordered.size.height; ++y) {
        const glm::u8vec4* row = &image->at(0, (y + size.height - 1) % size.height);
        std::copy_n(row, size.width, &bordered.at(1, y));
        bordered.at(0, y) = row[size.width - 1];
        bordered.at(size.width + 1, y) = row[0];
    }
    return bordered;
}

}  // namespace

TextureAtlas::TextureAtlas(const Context& context, const Scene& scene, const std::set<Index>& images, Encoding encoding,
                           uint32_t longest_side, size_t budget_bytes) {
    std::vector<Item> items;
    for (const Index image : images) {
        items.push_back({image, scene.images.at(image).size});
        if (items.back().size.empty()) throw Error{"the scene's image " + std::to_string(image) + " has no pixels"};
    }
    shrink(items, std::min(longest_side, largest_image), budget_bytes);
    size_ = arrange(items);
    std::vector<ByteImage> pictures(items.size());
    parallel_for(items.size(),
                 [&](size_t i) { pictures[i] = with_border(scene.images[items[i].image], items[i].size, encoding); });

    const uint32_t layers = items.empty() ? 1 : items.back().layer + 1;
    const auto format = encoding == Encoding::srgb ? WGPUTextureFormat_RGBA8UnormSrgb : WGPUTextureFormat_RGBA8Unorm;
    const gpu::Texture texture =
        gpu::create_texture(context, {"texture atlas", size_, format, WGPUTextureUsage_None, 1, layers});
    for (size_t i = 0; i < items.size(); ++i) {
        const Item& item = items[i];
        gpu::write_texture(context, {texture, {item.x, item.y, pictures[i].size}, 0, item.layer}, pictures[i].pixels);
        regions_[item.image] = {(item.x + 1) | (item.y + 1) << 16, item.size.width | item.size.height << 16,
                                item.layer};
    }
    view_ = gpu::create_array_view(texture);
}

TextureRegion TextureAtlas::region(const TextureSlot& slot) const {
    TextureRegion region = regions_.at(slot.image);
    const Sampler& sampler = slot.sampler;
    region.modes =
        uint32_t(sampler.wrap_u) | uint32_t(sampler.wrap_v) << 8 | uint32_t(sampler.magnify == Filter::nearest) << 16;
    return region;
}

}  // namespace sconce::trace

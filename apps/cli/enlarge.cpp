#include "enlarge.hpp"

#include <fmt/format.h>
#include <glm/vec2.hpp>

#include <numeric>

#include "download.hpp"
#include "gpu/commands.hpp"
#include "gpu/readback.hpp"
#include "gpu/resources.hpp"
#include "report.hpp"

namespace sconce::cli {
namespace {

constexpr uint32_t tile_side = 1024;     // in output pixels
constexpr uint32_t largest_tile = 8192;  // the side of a texture on any device
constexpr int reach = 4;                 // in input pixels: how far the filters read

struct Span {
    uint32_t start, length;
};

/// A tile along one axis. `input` and `output` cover the same part of the picture, and `kept` is `output` less a
/// margin.
struct Cut {
    Span input, output, kept;
};

/// Tiles meet only where the two pixel grids do, so that each sees the ratio and the phase of the whole.
std::vector<Cut> cut_axis(uint32_t input, uint32_t output) {
    const uint32_t periods = std::gcd(input, output), small = input / periods, large = output / periods;
    const uint32_t margin = (reach + small - 1) / small, step = std::max(tile_side / large, 1u);
    std::vector<Cut> cuts;
    for (uint32_t first = 0; first < periods; first += step) {
        const uint32_t kept = std::min(step, periods - first), start = first - std::min(first, margin);
        const uint32_t length = std::min(first + kept + margin, periods) - start;
        if (length * large > largest_tile) {
            throw Error{fmt::format("a side of {} cannot become {}: above {} the ratio must be simple, as 2 or 3/2 is",
                                    input, output, largest_tile)};
        }
        cuts.push_back(
            {{start * small, length * small}, {start * large, length * large}, {first * large, kept * large}});
    }
    return cuts;
}

void copy_pixels(const Image& from, glm::uvec2 source, Image& to, glm::uvec2 target, Size size) {
    for (uint32_t y = 0; y < size.height; ++y) {
        std::copy_n(&from.at(source.x, source.y + y), size.width, &to.at(target.x, target.y + y));
    }
}

void recolor(Image& image, float (*change)(float)) {
    parallel_for(image.size.height, [&](size_t y) {
        for (glm::vec4& pixel : std::span{&image.at(0, y), image.size.width}) {
            pixel = {change(pixel.r), change(pixel.g), change(pixel.b), pixel.a};
        }
    });
}

/// What a file holds under alpha 0 is arbitrary, and would fringe the edges. It takes the visible colours near it.
void fill_transparent(Image& image) {
    const int width = int(image.size.width), height = int(image.size.height);
    parallel_for(height, [&](size_t row) {
        for (int column = 0; column < width; ++column) {
            glm::vec4& pixel = image.at(column, row);
            if (pixel.a != 0) continue;
            glm::vec4 sum{0};
            for (int y = std::max(int(row) - 2, 0); y < std::min(int(row) + 3, height); ++y) {
                for (int x = std::max(column - 2, 0); x < std::min(column + 3, width); ++x) {
                    const glm::vec4& other = image.at(x, y);
                    if (other.a > 0) sum += other.a * glm::vec4{glm::vec3{other}, 1};
                }
            }
            for (int c = 0; c < 3; ++c) pixel[c] = sum.a > 0 ? sum[c] / sum.a : 0;
        }
    });
}

Image enlarge_tile(Context& context, const Image& tile, Size size, const EnlargeOptions& options) {
    const auto format = options.eight_bits ? WGPUTextureFormat_RGBA8Unorm : WGPUTextureFormat_RGBA32Float;
    const gpu::Texture large = gpu::create_texture(context, {"the output", size, format});
    const gpu::Texture small = gpu::create_texture(context, {"the input", tile.size, WGPUTextureFormat_RGBA32Float});
    const ColorEncoding encoding = options.high_dynamic_range ? ColorEncoding::hdr : ColorEncoding::display;
    gpu::write_texture(context, small, tile.pixels);
    gpu::submit(context, [&](WGPUCommandEncoder encoder) {
        SpatialUpscaler{context}.encode(encoder, {small, encoding, options.sharpness}, large);
    });
    if (options.eight_bits) {
        ByteImage codes;
        codes.size = size;
        codes.pixels = gpu::read<glm::u8vec4>(context, TextureRef{large});
        return to_image(codes, Encoding::srgb);
    }
    Image result = download(context, large);
    if (!options.high_dynamic_range) recolor(result, srgb_to_linear);
    return result;
}

}  // namespace

Image enlarge(Context& context, Image image, const EnlargeOptions& options) {
    if (!options.premultiplied) fill_transparent(image);
    if (!options.high_dynamic_range) recolor(image, linear_to_srgb);
    Image result{options.size};
    Progress progress{"Upscaling"};
    for (const Cut& y : cut_axis(image.size.height, options.size.height)) {
        progress.set(double(y.kept.start) / options.size.height);
        for (const Cut& x : cut_axis(image.size.width, options.size.width)) {
            Image tile{{x.input.length, y.input.length}};
            copy_pixels(image, {x.input.start, y.input.start}, tile, {}, tile.size);
            copy_pixels(enlarge_tile(context, tile, {x.output.length, y.output.length}, options),
                        {x.kept.start - x.output.start, y.kept.start - y.output.start}, result,
                        {x.kept.start, y.kept.start}, {x.kept.length, y.kept.length});
        }
    }
    return result;
}

}  // namespace sconce::cli

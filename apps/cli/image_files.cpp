#include "image_files.hpp"

#include <algorithm>

#include "image/light_levels.hpp"
#include "report.hpp"

namespace sconce::cli {
namespace {

constexpr float most_stops_in_a_picture = 9;

bool clips(ImageFormat format) { return format == ImageFormat::png || format == ImageFormat::webp; }
bool has_alpha(ImageFormat format) { return format != ImageFormat::jpeg && format != ImageFormat::radiance; }

void warn_of_losses(const ImageFile& file, ImageFormat format) {
    const auto is_bright = [](const glm::vec4& pixel) { return std::max({pixel.r, pixel.g, pixel.b}) > 1; };
    if (clips(format) && file.high_dynamic_range && std::ranges::any_of(file.image.pixels, is_bright)) {
        notice(to_string(format) + " clips values above 1; .exr, .hdr, .jxl and .jpg keep them");
    }
    if (!has_alpha(format) && !is_opaque(file.image)) {
        notice(to_string(format) + " has no alpha; .png, .webp, .exr and .jxl keep it");
    }
}

}  // namespace

ImageFile read_with_notice(const std::filesystem::path& path) {
    ImageFile file = read_image_file(path);
    if (file.foreign_colors) {
        notice(path.string() +
               ": its colour space is not sRGB or Rec. 709, but is read as that, so colours will shift");
    }
    return file;
}

ImageFile read_for(const std::filesystem::path& input, ImageFormat format) {
    ImageFile file = read_with_notice(input);
    if (file.ordinary && clips(format)) {
        notice(to_string(format) + " gets the picture without its gain map; .exr, .hdr, .jxl and .jpg keep the range");
        file.image = to_image(*file.ordinary, Encoding::srgb);
        file.high_dynamic_range = false;
    }
    if (format != ImageFormat::jpeg) file.ordinary.reset();
    // A format without alpha takes premultiplied colour as it is, which is the picture over black.
    if (file.premultiplied && format != ImageFormat::exr && has_alpha(format)) {
        unpremultiply(file.image);
        file.premultiplied = false;
    }
    // Integer codes and EXR's floats do not measure precision alike.
    if ((file.format == ImageFormat::exr) != (format == ImageFormat::exr)) file.bits = 0;
    return file;
}

void write_converted(const std::filesystem::path& output, ImageFile file, std::optional<int> quality) {
    const ImageFormat format = image_format_of(output).value();
    if (format == ImageFormat::jpeg && file.high_dynamic_range && !file.ordinary && !quality && is_opaque(file.image) &&
        measure_light({&file.image, 1}).contrast > most_stops_in_a_picture) {
        notice(
            "no one exposure shows this image, so without its gain map the JPEG has each part exposed on its own; "
            "--quality 95 clips it instead");
        return write_image(output, file.image, {.as_lightmap = true});
    }
    if (format == ImageFormat::exr && !file.premultiplied) premultiply(file.image);
    write_image(output, file.image,
                {.bits = file.bits,
                 .quality = quality,
                 .high_dynamic_range = file.high_dynamic_range,
                 .ordinary = file.ordinary ? &*file.ordinary : nullptr});
    warn_of_losses(file, format);
}

}  // namespace sconce::cli

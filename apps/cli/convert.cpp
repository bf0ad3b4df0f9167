#include <algorithm>

#include "command.hpp"

namespace sconce::cli {
namespace {

class Convert : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.path("IN", input_, "A .gltf or .glb file, or an image").required();
        arguments.path("-o,--output", output_, "Its extension picks the format").required();
        arguments.number("--quality", quality_, 1, 100, "1 to 100, for JPEG (95), WebP and JPEG XL (lossless)");
        arguments.examples({
            "sconce convert room.gltf -o room.glb",
            "sconce convert photo.png -o photo.webp --quality 90",
            "sconce convert sky.exr -o sky.jpg        # UltraHDR",
        });
    }

    void run(const CommonOptions& common, Report& report) override {
        std::vector<std::string> files;
        for (const auto& path : is_gltf_path(input_) ? convert_gltf(common, report) : convert_image(report)) {
            report.line("Wrote " + files.emplace_back(path.string()));
        }
        report.set("output", output_.string());
        report.set("files", files);
    }

private:
    std::vector<std::filesystem::path> convert_gltf(const CommonOptions& common, Report& report) const {
        check_gltf_output(output_);
        if (quality_) throw UsageError{"--quality is for images: a scene's textures are copied as they are"};
        const Document document{input_, common.open};
        return report.timed([&] {
            // An inconsistent file is refused, not passed on.
            std::ignore = document.scene({.images = false, .complete_vertices = false});
            return document.save(output_);
        });
    }

    std::vector<std::filesystem::path> convert_image(Report& report) const {
        check_image_output(output_);
        const ImageFormat format = *image_format_of(output_);
        const bool may_lose =
            format == ImageFormat::jpeg || format == ImageFormat::webp || format == ImageFormat::jpeg_xl;
        if (quality_ && !may_lose) throw UsageError{"--quality is for .jpg, .webp and .jxl"};
        const ImageFile file = read_image_file(input_);
        ImageOptions options = options_to_keep(file, output_);
        options.quality = quality_;
        report.timed([&] { write_image(output_, file.image, options); });
        warn_of_losses(file.image, format);
        return {output_};
    }

    static void warn_of_losses(const Image& image, ImageFormat format) {
        const auto is_bright = [](const glm::vec4& pixel) { return std::max({pixel.r, pixel.g, pixel.b}) > 1; };
        if ((format == ImageFormat::png || format == ImageFormat::webp) &&
            std::ranges::any_of(image.pixels, is_bright)) {
            notice(to_string(format) + " clips values above 1; .exr, .hdr, .jxl and .jpg keep them");
        }
        if ((format == ImageFormat::jpeg || format == ImageFormat::radiance) && !is_opaque(image)) {
            notice(to_string(format) + " has no alpha; .png, .webp, .exr and .jxl keep it");
        }
    }

    std::filesystem::path input_;
    std::filesystem::path output_;
    std::optional<int> quality_;
};

}  // namespace

std::unique_ptr<Command> make_convert() { return std::make_unique<Convert>(); }

}  // namespace sconce::cli

#include "command.hpp"
#include "image_files.hpp"

namespace sconce::cli {
namespace {

class Convert : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.path("IN", input_, "A .gltf or .glb file, or an image").required();
        arguments.path("-o,--output", output_, "Its extension picks the format").required();
        const Option quality =
            arguments.number("--quality", quality_, 1, 100, "1 to 100, for JPEG (95), WebP and JPEG XL (lossless)");
        arguments.flag("--lightmap", as_lightmap_, "Compress as bake does; pixels of alpha 0 do not matter")
            .excludes(quality);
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
        if (quality_ || as_lightmap_)
            throw UsageError{"--quality and --lightmap are for images: a scene's textures are copied as they are"};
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
        if (as_lightmap_) {
            if (format != ImageFormat::jpeg && format != ImageFormat::jpeg_xl && format != ImageFormat::exr)
                throw UsageError{"--lightmap is for .jpg, .jxl and .exr"};
            const Image page = read_with_notice(input_).image;
            report.timed([&] { write_image(output_, page, {.as_lightmap = true}); });
            return {output_};
        }
        ImageFile file = read_for(input_, format);
        report.timed([&] { write_converted(output_, std::move(file), quality_); });
        return {output_};
    }

    std::filesystem::path input_;
    std::filesystem::path output_;
    std::optional<int> quality_;
    bool as_lightmap_ = false;
};

}  // namespace

std::unique_ptr<Command> make_convert() { return std::make_unique<Convert>(); }

}  // namespace sconce::cli

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "command.hpp"
#include "image_files.hpp"

namespace sconce::cli {
namespace {

ImageFile read_finite_image(const std::filesystem::path& path) {
    ImageFile file = read_with_notice(path);
    const auto& pixels = file.image.pixels;
    const auto bad = std::ranges::find_if(pixels, [](glm::dvec3 rgb) { return !std::isfinite(rgb.r + rgb.g + rgb.b); });
    if (bad != pixels.end()) {
        const size_t index = bad - pixels.begin();
        const uint32_t width = file.image.size.width;
        throw Error{fmt::format("{}: pixel {},{} is NaN or infinite", path.string(), index % width, index / width)};
    }
    return file;
}

class Compare : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.path("A", image_, "The image to score").required();
        arguments.path("B", reference_, "The reference, of the same size").required();
        arguments.path("-o,--output", output_, "Write the absolute difference to this image");
        arguments.examples({
            "sconce compare upscaled.png original.png",
            "sconce compare frame.exr reference.exr -o difference.exr --json",
        });
    }

    void run(const CommonOptions& /*common*/, Report& report) override {
        if (!output_.empty()) check_image_output(output_);
        ImageFile a = read_finite_image(image_);
        ImageFile b = read_finite_image(reference_);
        if (a.image.size != b.image.size) {
            throw Error{fmt::format("{} is {}, but {} is {}", image_.string(), to_string(a.image.size),
                                    reference_.string(), to_string(b.image.size))};
        }
        if (a.premultiplied != b.premultiplied) premultiply(a.premultiplied ? b.image : a.image);
        const Range range = a.high_dynamic_range || b.high_dynamic_range ? Range::high : Range::display;
        report.timed([&] { score(a.image, b.image, range, report); });
        if (!output_.empty()) write_image(output_, difference(a.image, b.image));
    }

private:
    static void score(const Image& image, const Image& reference, Range range, Report& report) {
        const double decibels = psnr(image, reference, range);
        const double similarity = ssim(image, reference, range);
        const double error = relative_error(image, reference);
        report.set("psnr", decibels);
        report.set("ssim", similarity);
        report.set("error", error);
        report.line(fmt::format("psnr {:.2f} dB  ssim {:.4f}  error {:.4f}", decibels, similarity, error));
    }

    std::filesystem::path image_;
    std::filesystem::path reference_;
    std::filesystem::path output_;
};

}  // namespace

std::unique_ptr<Command> make_compare() { return std::make_unique<Compare>(); }

}  // namespace sconce::cli

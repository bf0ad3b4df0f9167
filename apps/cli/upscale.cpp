#include <fmt/format.h>

#include <cmath>

#include "command.hpp"
#include "enlarge.hpp"
#include "gpu/readback.hpp"
#include "image_files.hpp"
#include "io/images/codecs.hpp"
#include "overlap.hpp"
#include "playback.hpp"

namespace sconce::cli {
namespace {

constexpr size_t most_pixels = size_t{16384} * 16384;

class Upscale : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.path("INPUT", input_, "An image, or the sequence.json of recorded frames").required();
        arguments.path("-o,--output", output_, "The larger image, or a folder for frame_NNNN.exr").required();
        const Option scale = arguments.number("--scale", scale_, 1.0, 16.0, "For an image: how many times as wide (2)");
        arguments.size("--size", size_, "For an image: the size to reach").excludes(scale);
        arguments.number("--sharpness", sharpness_, 0.0f, 1.0f,
                         fmt::format("From 0 to 1 ({} for an image, {} for a sequence)", SpatialInputs{}.sharpness,
                                     TemporalSettings{}.sharpness));
        arguments.examples({
            "sconce upscale photo.png -o large.png --scale 1.5",
            "sconce upscale frame.exr -o 4k.exr --size 3840x2160 --sharpness 0",
            "sconce upscale recorded/sequence.json -o upscaled",
        });
    }

    void run(const CommonOptions& common, Report& report) override {
        is_sequence_path(input_) ? upscale_sequence(common, report) : upscale_image(common, report);
    }

private:
    [[nodiscard]] Size output_size(Size input) const {
        const auto scaled = [&](uint32_t side) { return uint32_t(std::lround(side * scale_.value_or(2))); };
        const Size size = size_.value_or(Size{scaled(input.width), scaled(input.height)});
        if (size.width < input.width || size.height < input.height) {
            throw Error{fmt::format("{} is {}, so --size must be at least that", input_.string(), to_string(input))};
        }
        if (size.area() > most_pixels) throw Error{to_string(size) + " is past the limit of 268 million pixels"};
        return size;
    }

    void upscale_image(const CommonOptions& common, Report& report) const {
        check_image_output(output_);
        ImageFile file = read_for(input_, *image_format_of(output_));
        const Size input = file.image.size, size = output_size(input);
        const float sharpness = sharpness_.value_or(SpatialInputs{}.sharpness);

        const Device device = open_device(common, report);
        report.timed([&] {
            file.image = enlarge(device.context(), std::move(file.image),
                                 {.size = size,
                                  .sharpness = sharpness,
                                  .high_dynamic_range = file.high_dynamic_range,
                                  .premultiplied = file.premultiplied,
                                  .eight_bits = !file.high_dynamic_range && file.bits > 0 && file.bits <= 8});
            if (!file.ordinary) return;
            file.ordinary = to_bytes(enlarge(device.context(), to_image(*file.ordinary, Encoding::srgb),
                                             {.size = size, .sharpness = sharpness, .eight_bits = true}),
                                     Encoding::srgb);
        });
        write_converted(output_, std::move(file));
        describe(report, input, size, "");
    }

    void upscale_sequence(const CommonOptions& common, Report& report) const {
        if (scale_ || size_) throw UsageError{"--scale and --size are for images: a sequence names its display size"};
        const SequenceReader reader{input_, common.open};
        const Device device = open_device(common, report);
        TemporalSettings settings;
        settings.sharpness = sharpness_.value_or(settings.sharpness);
        SequenceUpscaler upscaler{device.context(), reader.render_size(), reader.display_size(), settings};

        const size_t count = reader.frame_count();
        Progress progress{"Upscaling"};
        io::FileBatch files;
        Background writers;
        for_each_made_ahead(
            count, [&](size_t index) { return reader.read(index); },
            [&](size_t index, const SequenceFrame& frame) {
                report.timed([&] {
                    upscaler.add(frame);
                    gpu::wait(device.context());
                });
                writers.run(
                    [&files, path = output_ / fmt::format("frame_{:04}.exr", index), image = upscaler.result()] {
                        files.add(path, {io::encode_image(image, ImageFormat::exr, {.bits = 16})});
                    });
                progress.set(double(index + 1) / double(count));
            });
        writers.finish();
        files.commit();
        report.set("frames", count);
        describe(report, reader.render_size(), reader.display_size(), fmt::format("{} frames, ", count));
    }

    void describe(Report& report, Size input, Size output, const std::string& frames) const {
        report.set("output", output_.string());
        report.set("input_size", to_string(input));
        report.set("size", to_string(output));
        report.line(
            fmt::format("Wrote {} ({}{} from {})", output_.string(), frames, to_string(output), to_string(input)));
    }

    std::filesystem::path input_;
    std::filesystem::path output_;
    std::optional<double> scale_;
    std::optional<Size> size_;
    std::optional<float> sharpness_;
};

}  // namespace

std::unique_ptr<Command> make_upscale() { return std::make_unique<Upscale>(); }

}  // namespace sconce::cli

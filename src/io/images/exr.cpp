// The picture is the data window of the first part, at its full size. Channels are taken as they are stored.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <thread>

#include "io/images/codecs.hpp"

namespace sconce::io {
namespace {

/// For red, green, blue and alpha; empty where the file has none.
using ChannelNames = std::array<std::string, 4>;

class MemoryStream : public Imf::IStream {
public:
    explicit MemoryStream(ByteSpan bytes) : IStream{"image"}, bytes_{bytes} {}

    bool read(char* destination, int count) override {
        if (read(destination, count, position_) != count) throw Error{"the file is truncated"};
        position_ += count;
        return position_ < bytes_.size();
    }
    int64_t read(void* destination, uint64_t count, uint64_t offset) override {
        const ByteSpan rest = bytes_.subspan(std::min<uint64_t>(offset, bytes_.size()));
        count = std::min<uint64_t>(count, rest.size());
        std::memcpy(destination, rest.data(), count);
        return count;
    }
    [[nodiscard]] bool isStatelessRead() const override { return true; }
    int64_t size() override { return bytes_.size(); }
    uint64_t tellg() override { return position_; }
    void seekg(uint64_t position) override { position_ = position; }

private:
    ByteSpan bytes_;
    uint64_t position_ = 0;
};

void start_threads() {
    [[maybe_unused]] static const bool started = (Imf::setGlobalThreadCount(std::thread::hardware_concurrency()), true);
}

/// R, G and B, of the first layer that has them; else one grey channel, returned as red.
ChannelNames choose_channels(const Imf::ChannelList& channels) {
    std::set<std::string> layers{""};
    size_t count = 0;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel, ++count) {
        const std::string name = channel.name();
        layers.insert(name.substr(0, name.rfind('.') + 1));
    }
    const auto find = [&](const std::string& name) { return channels.findChannel(name) != nullptr ? name : ""; };
    for (const std::string& layer : layers) {
        if (find(layer + "R").empty()) continue;
        return {layer + "R", find(layer + "G"), find(layer + "B"), find(layer + "A")};
    }
    if (!find("Y").empty()) return {"Y", "", "", find("A")};
    if (count != 1) throw Error{"it has " + std::to_string(count) + " channels, but neither R nor Y"};
    return {channels.begin().name()};
}

template <typename Pixel>
Imf::FrameBuffer frame_buffer(const ChannelNames& names, Imf::PixelType type, const Pixel* pixels,
                              const Imath::Box2i& window) {
    Imf::FrameBuffer buffer;
    for (int i = 0; i < 4; ++i) {
        if (!names[i].empty()) buffer.insert(names[i], Imf::Slice::Make(type, &(*pixels)[i], window, sizeof(Pixel)));
    }
    return buffer;
}

/// Only OpenEXR's RGBA interface turns subsampled chroma back into colour.
void read_luminance_chroma(ByteSpan bytes, Image& image) {
    MemoryStream stream{bytes};
    Imf::RgbaInputFile file{stream};
    const Imath::Box2i window = file.dataWindow();
    std::vector<Imf::Rgba> pixels(image.size.area());
    file.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), window), 1, image.size.width);
    file.readPixels(window.min.y, window.max.y);
    std::ranges::transform(pixels, image.pixels.begin(), [](const Imf::Rgba& pixel) {
        return glm::vec4{float{pixel.r}, float{pixel.g}, float{pixel.b}, float{pixel.a}};
    });
}

ChannelNames names_to_write(const Image& image, Channels channels) {
    switch (channels) {
        case Channels::red:
            return {"R"};
        case Channels::red_green:
            return {"R", "G"};
        case Channels::depth:
            return {"Z"};
        case Channels::color:
            break;
    }
    const bool has_alpha = std::ranges::any_of(image.pixels, [](const glm::vec4& pixel) { return pixel.a != 1; });
    return {"R", "G", "B", has_alpha ? "A" : ""};
}

bool fits_halves(const Image& image) {
    return std::ranges::none_of(image.pixels, [](const glm::vec4& pixel) {
        return std::max({std::abs(pixel.r), std::abs(pixel.g), std::abs(pixel.b), std::abs(pixel.a)}) > max_half;
    });
}

template <typename Pixel>
Bytes write_pixels(const Pixel* pixels, Size size, const ChannelNames& names, Imf::PixelType type) {
    Imf::Header header{static_cast<int>(size.width), static_cast<int>(size.height)};
    header.compression() = Imf::ZIP_COMPRESSION;
    for (const std::string& name : names) {
        if (!name.empty()) header.channels().insert(name, Imf::Channel{type});
    }
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file{stream, header};
        file.setFrameBuffer(frame_buffer(names, type, pixels, header.dataWindow()));
        file.writePixels(size.height);
    }
    const std::string text = stream.str();
    return {text.begin(), text.end()};
}

Imf::InputFile open(MemoryStream& stream) {
    start_threads();
    const auto quiet = [](exr_const_context_t, exr_result_t, const char*) {};
    return {"image", Imf::ContextInitializer{}.setInputStream(&stream).setErrorHandler(quiet)};
}

Size size_of(const Imath::Box2i& window) {
    return checked_size(int64_t{window.max.x} - window.min.x + 1, int64_t{window.max.y} - window.min.y + 1);
}

bool has_foreign_primaries(const Imf::Header& header) {
    if (!Imf::hasChromaticities(header)) return false;
    const Imf::Chromaticities rec709;
    const Imf::Chromaticities& own = Imf::chromaticities(header);
    return (own.red - rec709.red).length() + (own.green - rec709.green).length() + (own.blue - rec709.blue).length() >
           0.05f;  // Some programs write Rec. 709 adapted to D50.
}

}  // namespace

Size measure_exr(ByteSpan bytes) {
    MemoryStream stream{bytes};
    return size_of(open(stream).header().dataWindow());
}

DecodedImage decode_exr(ByteSpan bytes) {
    MemoryStream stream{bytes};
    Imf::InputFile file = open(stream);
    const Imath::Box2i window = file.header().dataWindow();
    const Size size = size_of(window);
    if (!file.isComplete()) throw Error{"the file is truncated"};
    const Imf::ChannelList& channels = file.header().channels();
    const ChannelNames names = choose_channels(channels);

    Image image{size, {0, 0, 0, 1}};
    if (names[0] == "Y" && channels.findChannel("RY") != nullptr) {
        read_luminance_chroma(bytes, image);
    } else {
        file.setFrameBuffer(frame_buffer(names, Imf::FLOAT, image.pixels.data(), window));
        file.readPixels(window.min.y, window.max.y);
        if (names[1].empty() && names[2].empty()) {
            for (glm::vec4& pixel : image.pixels) pixel.g = pixel.b = pixel.r;
        }
    }
    return {std::move(image), channels[names[0]].type == Imf::HALF ? 16u : 32u, has_foreign_primaries(file.header())};
}

Bytes encode_exr(const Image& image, const ImageOptions& options) {
    start_threads();
    const ChannelNames names = names_to_write(image, options.channels);
    if (options.bits == 0 || options.bits > 16 || !fits_halves(image)) {
        return write_pixels(image.pixels.data(), image.size, names, Imf::FLOAT);
    }
    const std::vector<uint16_t> halves = to_halves(image);
    return write_pixels(reinterpret_cast<const glm::u16vec4*>(halves.data()), image.size, names, Imf::HALF);
}

}  // namespace sconce::io

// Ward's RGBE format: a text header, then rows of three mantissas and a shared exponent, often run-length coded.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "io/images/codecs.hpp"

namespace sconce::io {
namespace {

using Row = std::vector<glm::u8vec4>;

constexpr int exponent_bias = 128 + 8;
constexpr size_t run_flag = 128;
constexpr size_t longest_run = 127;
constexpr size_t shortest_run = 4;

bool may_code_runs(size_t width) { return width >= 8 && width < 32768; }

glm::u8vec4 coded_row_mark(size_t width) { return {2, 2, width >> 8, width & 0xff}; }

class Reader {
public:
    explicit Reader(ByteSpan bytes) : rest_{bytes} {}

    std::string_view line() {
        const std::string_view text = as_text(take(std::min(as_text(rest_).find('\n'), rest_.size()) + 1));
        return text.substr(0, text.find_first_of("\r\n"));
    }

    void read(Row& row) {
        if (may_code_runs(row.size()) && rest_.size() >= 4 &&
            load<glm::u8vec4>(rest_.data()) == coded_row_mark(row.size())) {
            take(4);
            for (int channel = 0; channel < 4; ++channel) read_runs(row, channel);
        } else {
            std::memcpy(&row[0].r, take(row.size() * 4).data(), row.size() * 4);
        }
    }

private:
    ByteSpan take(size_t count) {
        if (count > rest_.size()) throw Error{"the file is truncated"};
        const ByteSpan taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    void read_runs(Row& row, int channel) {
        for (size_t x = 0; x < row.size();) {
            const size_t code = take(1)[0];
            const bool repeats = code > run_flag;
            const size_t count = repeats ? code - run_flag : code;
            if (count == 0 || x + count > row.size()) throw Error{"a run does not fit its row"};
            const ByteSpan values = take(repeats ? 1 : count);
            for (size_t i = 0; i < count; ++i) row[x++][channel] = values[repeats ? 0 : i];
        }
    }

    ByteSpan rest_;
};

glm::vec4 from_rgbe(glm::u8vec4 rgbe) {
    return {glm::vec3{rgbe} * (rgbe.a == 0 ? 0 : std::ldexp(1.0f, rgbe.a - exponent_bias)), 1};
}

glm::u8vec4 to_rgbe(glm::vec4 color) {
    constexpr float largest = 0x1.fep126f;
    for (int i = 0; i < 3; ++i) color[i] = std::fmin(std::fmax(color[i], 0.0f), largest);
    const float peak = std::max({color.r, color.g, color.b});
    if (peak < 1e-32f) return {0, 0, 0, 0};
    int exponent = 0;
    if (std::frexp(peak, &exponent) * 256 >= 255.5f) ++exponent;
    return {glm::vec3{color} * std::ldexp(256.0f, -exponent) + 0.5f, exponent + 128};
}

void write_runs(const Row& row, int channel, Bytes& bytes) {
    const auto run_at = [&](size_t x) {
        size_t count = 1;
        while (count < longest_run && x + count < row.size() && row[x + count][channel] == row[x][channel]) ++count;
        return count;
    };
    for (size_t x = 0; x < row.size();) {
        if (const size_t count = run_at(x); count >= shortest_run) {
            bytes.insert(bytes.end(), {static_cast<uint8_t>(run_flag + count), row[x][channel]});
            x += count;
            continue;
        }
        const size_t counter = bytes.size();
        bytes.push_back(0);
        for (; x < row.size() && bytes[counter] < run_flag && run_at(x) < shortest_run; ++x) {
            bytes.push_back(row[x][channel]);
            ++bytes[counter];
        }
    }
}

struct Header {
    Size size;
    bool top_first;
};

Header read_header(Reader& reader) {
    for (std::string_view line = reader.line(); !line.empty(); line = reader.line()) {
        if (line.starts_with("FORMAT=") && line.find("rgbe") == std::string_view::npos) throw Error{"it is not RGBE"};
    }
    std::string y_axis;
    std::string x_axis;
    int64_t width = 0;
    int64_t height = 0;
    std::istringstream{std::string{reader.line()}} >> y_axis >> height >> x_axis >> width;
    if ((y_axis != "-Y" && y_axis != "+Y") || x_axis != "+X") throw Error{"its size must read \"-Y height +X width\""};
    return {checked_size(width, height), y_axis == "-Y"};
}

}  // namespace

Size measure_radiance(ByteSpan bytes) {
    Reader reader{bytes};
    return read_header(reader).size;
}

DecodedImage decode_radiance(ByteSpan bytes) {
    Reader reader{bytes};
    const auto [size, top_first] = read_header(reader);
    // The best that a run can do is eight bytes for its pixels.
    if (size.area() / longest_run * 8 > bytes.size()) throw Error{"the file is truncated"};

    Image image{size};
    Row row(size.width);
    for (uint32_t y = 0; y < size.height; ++y) {
        reader.read(row);
        std::ranges::transform(row, &image.at(0, top_first ? y : size.height - 1 - y), from_rgbe);
    }
    return {std::move(image)};
}

Bytes encode_radiance(const Image& image, const ImageOptions& /*options*/) {
    const auto [width, height] = image.size;
    Bytes bytes;
    append(bytes, as_bytes(fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n", height, width)));
    Row row(width);
    for (uint32_t y = 0; y < height; ++y) {
        std::ranges::transform(std::span{&image.at(0, y), width}, row.begin(), to_rgbe);
        if (may_code_runs(width)) {
            const glm::u8vec4 mark = coded_row_mark(width);
            append(bytes, {&mark.r, 4});
            for (int channel = 0; channel < 4; ++channel) write_runs(row, channel, bytes);
        } else {
            append(bytes, {&row[0].r, row.size() * 4});
        }
    }
    return bytes;
}

}  // namespace sconce::io

// Colour chunks (gAMA, cHRM, iCCP) are not applied, as glTF demands.
#include <png.h>

#include <algorithm>
#include <csetjmp>

#include "io/images/codecs.hpp"

namespace sconce::io {
namespace {

constexpr size_t max_deflate_ratio = 1032;

/// libpng's state for one file, with its failures turned into exceptions.
class Png {
public:
    enum class Direction { read, write };

    explicit Png(Direction direction) : direction_{direction} {
        const auto create = direction == Direction::read ? png_create_read_struct : png_create_write_struct;
        png = create(PNG_LIBPNG_VER_STRING, &failure_, on_error, [](png_structp, png_const_charp) {});
        info = png_create_info_struct(png);
        if (info == nullptr) throw std::bad_alloc{};
    }
    Png(const Png&) = delete;
    Png& operator=(const Png&) = delete;
    ~Png() {
        if (direction_ == Direction::read) png_destroy_read_struct(&png, &info, nullptr);
        if (direction_ == Direction::write) png_destroy_write_struct(&png, &info);
    }

    /// A failure jumps out of `calls`, which therefore must own nothing.
    void run(const std::function<void()>& calls) {
        if (setjmp(png_jmpbuf(png)) != 0) throw Error{failure_};
        calls();
    }

    png_structp png;
    png_infop info;

private:
    static void on_error(png_structp png, png_const_charp message) {
        *static_cast<std::string*>(png_get_error_ptr(png)) = message;
        png_longjmp(png, 1);
    }

    Direction direction_;
    std::string failure_;
};

void read_bytes(png_structp png, png_bytep destination, size_t count) {
    ByteSpan& rest = *static_cast<ByteSpan*>(png_get_io_ptr(png));
    if (count > rest.size()) png_error(png, "the file is truncated");
    std::memcpy(destination, rest.data(), count);
    rest = rest.subspan(count);
}

void write_bytes(png_structp png, png_bytep source, size_t count) {
    append(*static_cast<Bytes*>(png_get_io_ptr(png)), {source, count});
}

template <typename Codes>
Codes read_pixels(Png& file, Size size) {
    Codes codes{size};
    file.run([&] {
        png_set_expand(file.png);
        png_set_gray_to_rgb(file.png);
        png_set_add_alpha(file.png, 0xffff, PNG_FILLER_AFTER);
        png_set_swap(file.png);
        const int passes = png_set_interlace_handling(file.png);
        png_read_update_info(file.png, file.info);
        for (uint32_t row = 0; row < passes * size.height; ++row) {
            png_read_row(file.png, reinterpret_cast<png_bytep>(&codes.at(0, row % size.height)), nullptr);
        }
        png_read_end(file.png, nullptr);
    });
    return codes;
}

template <typename Pixel>
Bytes write_pixels(const BasicImage<Pixel>& codes, bool opaque) {
    Bytes bytes;
    Png file{Png::Direction::write};
    file.run([&] {
        png_set_write_fn(file.png, &bytes, write_bytes, [](png_structp) {});
        png_set_IHDR(file.png, file.info, codes.size.width, codes.size.height, sizeof(Pixel) * 8 / 4,
                     opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        // The defaults try every filter and search long for matches, which gains little on renders and photographs.
        png_set_filter(file.png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
        png_set_compression_level(file.png, 2);
        png_write_info(file.png, file.info);
        if (opaque) png_set_filler(file.png, 0, PNG_FILLER_AFTER);
        png_set_swap(file.png);
        for (uint32_t y = 0; y < codes.size.height; ++y) {
            png_write_row(file.png, reinterpret_cast<png_const_bytep>(&codes.at(0, y)));
        }
        png_write_end(file.png, nullptr);
    });
    return bytes;
}

/// Reads on from `rest` for as long as `file` lives.
Size read_header(Png& file, ByteSpan& rest) {
    const size_t file_size = rest.size();
    file.run([&] {
        png_set_read_fn(file.png, &rest, read_bytes);
        png_set_keep_unknown_chunks(file.png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // All but the pixels' own.
        png_set_keep_unknown_chunks(file.png, PNG_HANDLE_CHUNK_AS_DEFAULT, reinterpret_cast<png_const_bytep>("iCCP"),
                                    1);
        png_read_info(file.png, file.info);
    });
    const Size size = checked_size(png_get_image_width(file.png, file.info), png_get_image_height(file.png, file.info));
    if (png_get_rowbytes(file.png, file.info) * size.height > file_size * max_deflate_ratio) {
        throw Error{"the file is too short for " + to_string(size) + " pixels"};
    }
    return size;
}

ByteSpan profile_of(const Png& file) {
    png_charp name = nullptr;
    png_bytep profile = nullptr;
    png_uint_32 size = 0;
    png_get_iCCP(file.png, file.info, &name, nullptr, &profile, &size);
    return {profile, size};
}

}  // namespace

Size measure_png(ByteSpan bytes) {
    Png file{Png::Direction::read};
    return read_header(file, bytes);
}

DecodedImage decode_png(ByteSpan bytes) {
    Png file{Png::Direction::read};
    const Size size = read_header(file, bytes);
    const bool foreign_colors = is_foreign_profile(profile_of(file));
    if (png_get_bit_depth(file.png, file.info) == 16) return {read_pixels<WordImage>(file, size), 16, foreign_colors};
    return {read_pixels<ByteImage>(file, size), 8, foreign_colors};
}

Bytes encode_png_codes(const ByteImage& codes) {
    return write_pixels(codes, std::ranges::all_of(codes.pixels, [](glm::u8vec4 code) { return code.a == 255; }));
}

Bytes encode_png(const Image& image, const ImageOptions& options) {
    if (options.bits > 8) return write_pixels(to_words(image), is_opaque(image));
    return encode_png_codes(to_bytes(image, Encoding::srgb));
}

}  // namespace sconce::io

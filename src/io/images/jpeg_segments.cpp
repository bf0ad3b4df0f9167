#include "io/images/jpeg_segments.hpp"

namespace sconce::io {
namespace {

using namespace std::string_view_literals;

constexpr uint8_t marker_prefix = 0xff;
constexpr uint8_t start_of_scan = 0xda;

/// Returns the rest of the file.
ByteSpan for_each_segment(ByteSpan jpeg, const std::function<void(uint8_t, ByteSpan)>& visit) {
    ByteSpan rest = jpeg.subspan(2);
    while (rest.size() >= 4 && rest[0] == marker_prefix && rest[1] != start_of_scan) {
        if (rest[1] == marker_prefix) {  // Padding.
            rest = rest.subspan(1);
            continue;
        }
        const size_t end = 2 + read_big_endian(rest, 2, 2);
        if (end < 4 || end > rest.size()) break;
        visit(rest[1], rest.subspan(4, end - 4));
        rest = rest.subspan(end);
    }
    return rest;
}

}  // namespace

std::optional<ByteSpan> find_segment(ByteSpan jpeg, const SegmentKind& kind) {
    std::optional<ByteSpan> found;
    for_each_segment(jpeg, [&](uint8_t marker, ByteSpan bytes) {
        if (found || marker != kind.marker || !as_text(bytes).starts_with(kind.signature)) return;
        found = bytes.subspan(kind.signature.size());
    });
    return found;
}

ByteSpan skip_segments(ByteSpan jpeg) {
    return for_each_segment(jpeg, [](uint8_t, ByteSpan) {});
}

Bytes make_segment(const SegmentKind& kind, ByteSpan payload) {
    Bytes bytes{marker_prefix, kind.marker};
    append_big_endian(bytes, 2 + kind.signature.size() + payload.size(), 2);
    append(bytes, as_bytes(kind.signature));
    append(bytes, payload);
    return bytes;
}

uint32_t read_big_endian(ByteSpan bytes, size_t offset, size_t size) {
    if (offset + size > bytes.size()) throw Error{"its metadata is truncated"};
    uint32_t value = 0;
    for (const uint8_t byte : bytes.subspan(offset, size)) value = value << 8 | byte;
    return value;
}

void append_big_endian(Bytes& bytes, uint32_t value, size_t size) {
    while (size-- > 0) bytes.push_back(value >> (8 * size));
}

uint32_t exif_orientation(ByteSpan jpeg) {
    constexpr uint32_t orientation_tag = 0x112;
    constexpr size_t entry_size = 12;
    const ByteSpan tiff = find_segment(jpeg, {0xe1, "Exif\0\0"sv}).value_or(ByteSpan{});
    // Damaged Exif is common, and no reason to refuse the pixels.
    const auto number = [&](size_t offset, size_t size) -> uint32_t {
        if (offset + size > tiff.size()) return 0;
        if (tiff[0] == 'M') return read_big_endian(tiff, offset, size);
        return size == 2 ? load<uint16_t>(&tiff[offset]) : load<uint32_t>(&tiff[offset]);
    };
    const size_t directory = number(4, 4);
    for (size_t i = 0; i < number(directory, 2); ++i) {
        const size_t entry = directory + 2 + i * entry_size;
        if (number(entry, 2) == orientation_tag) return number(entry + 8, 2);
    }
    return 1;
}

}  // namespace sconce::io

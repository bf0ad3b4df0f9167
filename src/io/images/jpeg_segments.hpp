// The marked segments at the start of a JPEG image, which hold its metadata.
#pragma once

#include "io/files.hpp"

namespace sconce::io {

/// An application segment is known by its marker and the text that it starts with.
struct SegmentKind {
    uint8_t marker;
    std::string_view signature;
};

/// What follows the signature, in the first segment of that kind.
std::optional<ByteSpan> find_segment(ByteSpan jpeg, const SegmentKind& kind);
/// The image from its compressed pixels on, with whatever follows it in the file.
ByteSpan skip_segments(ByteSpan jpeg);
Bytes make_segment(const SegmentKind& kind, ByteSpan payload);

/// Throws if the number is not all within `bytes`.
uint32_t read_big_endian(ByteSpan bytes, size_t offset, size_t size);
void append_big_endian(Bytes& bytes, uint32_t value, size_t size);

/// 1 if the picture is upright, or does not say.
uint32_t exif_orientation(ByteSpan jpeg);

}  // namespace sconce::io

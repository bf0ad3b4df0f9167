// UltraHDR: a JPEG file with a second JPEG image after the first, which is its gain map.
#pragma once

#include "image/gain_map.hpp"
#include "io/files.hpp"

namespace sconce::io {

/// From ISO 21496-1 metadata or else from XMP. Nothing for a plain JPEG; throws if one is promised and missing.
std::optional<GainMap> read_gain_map(ByteSpan jpeg);
/// With both kinds of metadata. The map's parameters must be the same for all channels.
Bytes attach_gain_map(ByteSpan jpeg, const GainMap& map, const ImageOptions& options);

}  // namespace sconce::io

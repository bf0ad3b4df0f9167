// UltraHDR: a JPEG file with a second JPEG image after the first, which is its gain map.
#pragma once

#include "image/gain_map.hpp"
#include "io/files.hpp"

namespace sconce::io {

/// From ISO 21496-1 metadata or else from XMP. Nothing for a plain JPEG; throws if one is promised and missing.
std::optional<GainMap> read_gain_map(ByteSpan jpeg);
/// `gains` is the map's JPEG image, in place of its codes. It gets both kinds of metadata, with the parameters of red
/// for all channels.
Bytes join_gain_map(ByteSpan jpeg, ByteSpan gains, const GainMap& map);

}  // namespace sconce::io

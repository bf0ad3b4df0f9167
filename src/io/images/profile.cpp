#include <jxl/cms.h>

#include <cmath>

#include "io/images/codecs.hpp"
#include "io/images/jpeg_segments.hpp"

namespace sconce::io {
namespace {

/// Whether the profile gives that primary another X than sRGB's, both under D50. The primaries that libjxl derives
/// will not do: they are wrong for the sRGB profile of Android and Chromium, which has no adaptation matrix.
bool differs(ByteSpan icc, std::string_view tag, double srgb_x) {
    constexpr size_t table = 128;
    constexpr size_t entry_size = 12;
    for (size_t i = 0; i < read_big_endian(icc, table, 4); ++i) {
        const size_t entry = table + 4 + i * entry_size;
        const size_t value = read_big_endian(icc, entry + 4, 4);
        if (as_text(icc).substr(entry, 4) != tag) continue;
        return value + 12 <= icc.size() && std::abs(read_big_endian(icc, value + 8, 4) / 65536.0 - srgb_x) > 0.005;
    }
    return false;
}

}  // namespace

bool is_foreign_profile(ByteSpan icc) {
    const JxlCmsInterface& cms = *JxlGetDefaultCms();
    JxlColorEncoding color{};
    JXL_BOOL cmyk = JXL_FALSE;
    if (icc.empty() || cms.set_fields_from_icc(cms.set_fields_data, icc.data(), icc.size(), &color, &cmyk) == 0) {
        return false;
    }
    return color.transfer_function != JXL_TRANSFER_FUNCTION_SRGB || differs(icc, "rXYZ", 0.4361) ||
           differs(icc, "gXYZ", 0.3851);
}

}  // namespace sconce::io

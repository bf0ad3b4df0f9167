#include "io/images/ultra_hdr.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/images/codecs.hpp"
#include "io/images/jpeg_segments.hpp"

namespace sconce::io {
namespace {

using namespace std::string_view_literals;

constexpr SegmentKind xmp_segment{0xe1, "http://ns.adobe.com/xap/1.0/\0"sv};
constexpr SegmentKind iso_segment{0xe2, "urn:iso:std:iso:ts:21496:-1\0"sv};
constexpr SegmentKind index_segment{0xe2, "MPF\0"sv};
constexpr std::string_view start_of_image = "\xff\xd8\xff";
constexpr size_t max_images = 16;
constexpr float max_stops = 64;

constexpr size_t iso_version_size = 4;
constexpr uint8_t iso_three_channels = 0x80;
constexpr uint8_t iso_base_color_space = 0x40;
constexpr uint8_t iso_common_denominator = 0x08;

// Reading

/// False if the first image is the brighter one, and needs no gain.
bool read_iso(ByteSpan bytes, GainMap& map) {
    size_t offset = 0;
    const auto next = [&](size_t size) { return read_big_endian(bytes, (offset += size) - size, size); };
    if (next(2) != 0) throw Error{"its gain map needs a later version of ISO 21496-1"};
    next(2);
    const uint32_t flags = next(1);
    const uint32_t common = (flags & iso_common_denominator) != 0 ? next(4) : 0;
    const auto fraction = [&] {
        const double numerator = static_cast<int32_t>(next(4));
        return static_cast<float>(numerator / (common != 0 ? common : next(4)));
    };
    const float base_headroom = fraction();
    const float result_headroom = fraction();
    for (int channel = 0; channel < 3; ++channel) {
        const bool stored = channel == 0 || (flags & iso_three_channels) != 0;
        for (glm::vec3* value : {&map.least_stops, &map.most_stops, &map.gamma, &map.base_offset, &map.result_offset}) {
            (*value)[channel] = stored ? fraction() : value->r;
        }
    }
    return result_headroom >= base_headroom;
}

/// An attribute's value, or an element's content.
std::optional<std::string_view> xmp_property(std::string_view xmp, const std::string& name) {
    const std::string key = "hdrgm:" + name;
    const size_t at = xmp.find(key);
    if (at == std::string_view::npos) return std::nullopt;
    const bool is_element = at > 0 && xmp[at - 1] == '<';
    const size_t opening = xmp.find_first_of(is_element ? ">" : "\"'", at);
    if (opening == std::string_view::npos) return std::nullopt;
    const std::string_view rest = xmp.substr(opening + 1);
    return rest.substr(0, is_element ? rest.find("</" + key) : rest.find(xmp[opening]));
}

/// One number, or a list of three.
void read_channels(std::string_view xmp, const std::string& name, glm::vec3& value) {
    const auto property = xmp_property(xmp, name);
    if (!property) return;
    std::vector<float> numbers;
    for (std::string_view text = *property; !text.empty();) {
        float number = 0;
        const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
        if (error == std::errc{}) numbers.push_back(number);
        const size_t skipped = text[0] == '<' ? text.find('>') : size_t(end - text.begin());
        text.remove_prefix(std::clamp<size_t>(skipped, 1, text.size()));
    }
    if (numbers.size() != 1 && numbers.size() != 3)
        throw Error{"its gain map's " + name + " is not one or three numbers"};
    value = numbers.size() == 1 ? glm::vec3{numbers[0]} : glm::vec3{numbers[0], numbers[1], numbers[2]};
}

bool read_xmp(std::string_view xmp, GainMap& map) {
    if (!xmp_property(xmp, "GainMapMax")) throw Error{"its gain map has no GainMapMax"};
    read_channels(xmp, "GainMapMin", map.least_stops);
    read_channels(xmp, "GainMapMax", map.most_stops);
    read_channels(xmp, "Gamma", map.gamma);
    read_channels(xmp, "OffsetSDR", map.base_offset);
    read_channels(xmp, "OffsetHDR", map.result_offset);
    return xmp_property(xmp, "BaseRenditionIsHDR") != "True";
}

std::string_view xmp_of(ByteSpan jpeg) { return as_text(find_segment(jpeg, xmp_segment).value_or(ByteSpan{})); }

bool speaks_of_gain_map(ByteSpan jpeg) {
    return find_segment(jpeg, iso_segment) || xmp_property(xmp_of(jpeg), "Version");
}

std::optional<GainMap> decode_gain_map(ByteSpan jpeg) {
    GainMap map;
    const auto iso = find_segment(jpeg, iso_segment);
    if (!(iso ? read_iso(*iso, map) : read_xmp(xmp_of(jpeg), map))) return std::nullopt;
    for (int i = 0; i < 3; ++i) {
        const auto is_sane = [&](const glm::vec3& value) { return std::abs(value[i]) <= max_stops; };
        const auto values = {map.least_stops, map.most_stops, map.gamma, map.base_offset, map.result_offset};
        if (!std::ranges::all_of(values, is_sane) || map.gamma[i] <= 0)
            throw Error{"its gain map's parameters are out of range"};
    }
    map.codes = blaming("its gain map", [&] { return decode_jpeg_codes(jpeg); });
    return map;
}

// Writing

Bytes xmp_with(const std::string& attributes, const std::string& content) {
    constexpr auto packet = R"(<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:hdrgm="http://ns.adobe.com/hdr-gain-map/1.0/" hdrgm:Version="1.0" {}>{}</rdf:Description>
</rdf:RDF>
</x:xmpmeta>)";
    return make_segment(xmp_segment, as_bytes(fmt::format(packet, attributes, content)));
}

Bytes xmp_of_base(size_t map_size) {
    constexpr auto namespaces = R"(xmlns:Container="http://ns.google.com/photos/1.0/container/"
xmlns:Item="http://ns.google.com/photos/1.0/container/item/")";
    constexpr auto directory = R"(<Container:Directory><rdf:Seq>
<rdf:li rdf:parseType="Resource"><Container:Item Item:Semantic="Primary" Item:Mime="image/jpeg"/></rdf:li>
<rdf:li rdf:parseType="Resource">
<Container:Item Item:Semantic="GainMap" Item:Mime="image/jpeg" Item:Length="{}"/></rdf:li>
</rdf:Seq></Container:Directory>)";
    return xmp_with(namespaces, fmt::format(directory, map_size));
}

/// The stops above white at which a display gets the whole gain. Readers divide by it.
float headroom_of(const GainMap& map) { return std::max(map.most_stops.r, 1.0f / 64); }

Bytes xmp_of_map(const GainMap& map) {
    constexpr auto attributes = R"(hdrgm:GainMapMin="{0:.7f}" hdrgm:GainMapMax="{1:.7f}" hdrgm:Gamma="{2}"
hdrgm:OffsetSDR="{3:.9f}" hdrgm:OffsetHDR="{4:.9f}" hdrgm:HDRCapacityMin="0" hdrgm:HDRCapacityMax="{5:.7f}"
hdrgm:BaseRenditionIsHDR="False")";
    return xmp_with(fmt::format(attributes, map.least_stops.r, map.most_stops.r, map.gamma.r, map.base_offset.r,
                                map.result_offset.r, headroom_of(map)),
                    "");
}

Bytes iso_of_map(const GainMap& map) {
    Bytes bytes(iso_version_size + 1);
    bytes.back() = iso_base_color_space;
    for (const float value : {0.0f, headroom_of(map), map.least_stops.r, map.most_stops.r, map.gamma.r,
                              map.base_offset.r, map.result_offset.r}) {
        const uint32_t denominator = std::abs(value) < 1 ? 1 << 30 : 1 << 24;
        append_big_endian(bytes, std::lround(double{value} * denominator), 4);
        append_big_endian(bytes, denominator, 4);
    }
    return make_segment(iso_segment, bytes);
}

/// The Multi-Picture Format's index (CIPA DC-007) of the two images. `position` is its own in the file.
Bytes index_of_images(size_t position, size_t base_size, size_t map_size) {
    Bytes bytes;
    const auto add = [&](size_t size, auto... values) { (append_big_endian(bytes, values, size), ...); };
    const auto add_tag = [&](uint32_t tag, uint32_t type, uint32_t count, uint32_t value) {
        add(2, tag, type);
        add(4, count, value);
    };
    constexpr uint32_t number = 4;
    constexpr uint32_t opaque = 7;
    add(4, 0x4d4d002a, 8);  // Big-endian TIFF, with its directory next.
    add(2, 3);
    add_tag(0xb000, opaque, 4, 0x30313030);  // Version "0100".
    add_tag(0xb001, number, 1, 2);           // Two images,
    add_tag(0xb002, opaque, 32, 50);         // described after the directory.
    add(4, 0);
    add(4, 0x030000, base_size, 0, 0);                   // The primary image.
    add(4, 0, map_size, base_size - (position + 8), 0);  // Offsets count from the TIFF header.
    return make_segment(index_segment, bytes);
}

/// The segments go after the JFIF one, which must be first.
size_t end_of_jfif(ByteSpan jpeg) { return 4 + read_big_endian(jpeg, 4, 2); }

Bytes with_segments(ByteSpan jpeg, std::initializer_list<ByteSpan> segments) {
    Bytes bytes{jpeg.begin(), jpeg.begin() + end_of_jfif(jpeg)};
    for (const ByteSpan segment : segments) append(bytes, segment);
    append(bytes, jpeg.subspan(end_of_jfif(jpeg)));
    return bytes;
}

}  // namespace

// Compressed pixels never hold an image's first bytes. Looking for those also works where an editor has made the
// offsets in the index wrong.
std::optional<GainMap> read_gain_map(ByteSpan jpeg) {
    ByteSpan rest = jpeg;
    for (size_t i = 0; i < max_images; ++i) {
        rest = skip_segments(rest);
        const size_t start = as_text(rest).find(start_of_image);
        if (start == std::string_view::npos) break;
        rest = rest.subspan(start);
        if (speaks_of_gain_map(rest)) return decode_gain_map(rest);
    }
    if (speaks_of_gain_map(jpeg) && find_segment(jpeg, index_segment)) {
        throw Error{"it is marked as UltraHDR, but the gain map after its picture is missing"};
    }
    return std::nullopt;
}

Bytes join_gain_map(ByteSpan jpeg, ByteSpan gains, const GainMap& map) {
    const Bytes second = with_segments(gains, {xmp_of_map(map), iso_of_map(map)});
    const Bytes xmp = xmp_of_base(second.size());
    const Bytes iso = make_segment(iso_segment, Bytes(iso_version_size));
    const size_t base_size = jpeg.size() + xmp.size() + iso.size() + index_of_images(0, 0, 0).size();
    const Bytes index = index_of_images(end_of_jfif(jpeg) + xmp.size() + iso.size(), base_size, second.size());
    Bytes file = with_segments(jpeg, {xmp, iso, index});
    append(file, second);
    return file;
}

}  // namespace sconce::io

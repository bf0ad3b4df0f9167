#include "io/gltf/uri.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace sconce::gltf {
namespace {

constexpr std::string_view data_scheme = "data:";
constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view letters_and_digits = base64_digits.substr(0, 62);

/// A percent sign that starts no escape stays, as exporters often leave names unescaped.
std::string unescape(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    for (size_t i = 0; i < text.size(); ++i) {
        uint8_t byte = text[i];
        uint8_t escaped = 0;
        if (byte == '%' && i + 2 < text.size() &&
            std::from_chars(&text[i + 1], &text[i + 1] + 2, escaped, 16).ptr == &text[i + 1] + 2) {
            byte = escaped;
            i += 2;
        }
        result.push_back(static_cast<char>(byte));
    }
    return result;
}

Bytes decode_base64(std::string_view text) {
    constexpr uint8_t ignored = 64;
    constexpr uint8_t invalid = 65;
    std::array<uint8_t, 256> values{};
    values.fill(invalid);
    for (size_t i = 0; i < base64_digits.size(); ++i) values[base64_digits[i]] = i;
    for (const uint8_t c : std::string_view{"= \t\r\n"}) values[c] = ignored;

    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    uint32_t bits = 0;
    int bit_count = 0;
    for (const uint8_t c : text) {
        if (values[c] == ignored) continue;
        if (values[c] == invalid) throw Error{"is not valid base64"};
        bits = bits << 6 | values[c];
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes.push_back(bits >> bit_count);
        }
    }
    return bytes;
}

}  // namespace

bool is_data_uri(std::string_view uri) { return uri.starts_with(data_scheme); }

Bytes decode_data_uri(std::string_view uri) {
    const size_t comma = uri.find(',');
    if (comma == std::string_view::npos) throw Error{"is a data URI without data"};
    const std::string data = unescape(uri.substr(comma + 1));
    return uri.substr(0, comma).ends_with(";base64") ? decode_base64(data) : Bytes{data.begin(), data.end()};
}

std::string_view data_uri_type(std::string_view uri) {
    return is_data_uri(uri) ? uri.substr(0, uri.find_first_of(";,")).substr(data_scheme.size()) : "";
}

std::optional<std::filesystem::path> uri_to_path(std::string_view uri) {
    const size_t scheme_end = uri.find_first_not_of(std::string{letters_and_digits} + "+-.");
    if (uri.starts_with("//") || (scheme_end < uri.size() && uri[scheme_end] == ':')) return std::nullopt;
    std::string path = unescape(uri);
    if (path.find('\0') != std::string::npos) return std::nullopt;
    std::ranges::replace(path, '\\', '/');  // From exporters on Windows.
    return path;
}

std::string path_to_uri(const std::filesystem::path& path) {
    std::string uri;
    for (const char c : path.generic_string()) {
        const bool plain = letters_and_digits.find(c) != std::string_view::npos ||
                           std::string_view{"/-._~"}.find(c) != std::string_view::npos;
        uri += plain ? std::string{c} : fmt::format("%{:02X}", static_cast<uint8_t>(c));
    }
    return uri;
}

}  // namespace sconce::gltf

// The two kinds of URI that a glTF file may use: data (RFC 2397) and relative paths (RFC 3986).
#pragma once

#include <sconce/io.hpp>

namespace sconce::gltf {

bool is_data_uri(std::string_view uri);
Bytes decode_data_uri(std::string_view uri);
/// "image/png", or empty.
std::string_view data_uri_type(std::string_view uri);

/// Nothing if the URI has a scheme or a host.
std::optional<std::filesystem::path> uri_to_path(std::string_view uri);
std::string path_to_uri(const std::filesystem::path& path);

}  // namespace sconce::gltf

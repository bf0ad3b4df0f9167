// Carries an image from one format to another, as faithfully as the second allows.
#pragma once

#include <sconce/io.hpp>

namespace sconce::cli {

/// `read_image_file`, with a notice if the colours will be wrong.
ImageFile read_with_notice(const std::filesystem::path& path);

/// Reads the rendition of `input` that suits `format`. Its `bits` are those to write.
ImageFile read_for(const std::filesystem::path& input, ImageFormat format);

/// Writes what `read_for` returned, with a notice for what the format loses.
void write_converted(const std::filesystem::path& output, ImageFile file, std::optional<int> quality = {});

}  // namespace sconce::cli

// A JPEG file from coefficients that the caller has chosen.
#pragma once

#include "image/block_fit.hpp"
#include "io/files.hpp"

namespace sconce::io {

struct JpegPlane {
    Block steps;  ///< whole numbers from 1 to 255
    /// Row by row. One that is absent is flat, at the level of the one before it, which costs least.
    std::vector<std::optional<Coefficients>> blocks;
};

/// Progressive, without subsampling. The planes are grey alone, or Y, Cb and Cr.
Bytes encode_jpeg_blocks(Size size, std::span<const JpegPlane> planes);

}  // namespace sconce::io

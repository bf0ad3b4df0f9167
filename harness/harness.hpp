// The harness: one folder for each stage, and one line in main.cpp's table.
#pragma once

#include "suite.hpp"

namespace sconce::harness {

struct Options {
    std::filesystem::path pictures;  ///< a folder for difference pictures; empty: none
};

}  // namespace sconce::harness

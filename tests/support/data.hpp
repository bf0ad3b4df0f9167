// Other people's test files, which live outside the project in the folder that SCONCE_DATA names.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

#define SKIP_WITHOUT_DATA() \
    if (std::getenv("SCONCE_DATA") == nullptr) GTEST_SKIP() << "SCONCE_DATA is not set"

namespace sconce::test {

inline std::filesystem::path data_path(const std::filesystem::path& relative) {
    return std::getenv("SCONCE_DATA") / relative;
}

}  // namespace sconce::test

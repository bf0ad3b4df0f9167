#pragma once

#include <sconce/core.hpp>

#include <gtest/gtest.h>

namespace sconce::test {

inline testing::AssertionResult is_refused(const std::function<void()>& work, const std::string& words) {
    try {
        work();
    } catch (const Error& error) {
        if (std::string{error.what()}.find(words) != std::string::npos) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "the message is: " << error.what();
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace sconce::test

/// `statement` must throw an Error whose message holds `words`.
#define EXPECT_REFUSED(statement, words) \
    EXPECT_TRUE(sconce::test::is_refused([&] { static_cast<void>(statement); }, words))

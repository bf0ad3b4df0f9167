#pragma once

#include <sconce/io.hpp>

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <nlohmann/json.hpp>

#include <cstdlib>

#include "support/folder.hpp"

namespace sconce::test {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;

    [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// Runs the built program in an empty folder.
class Program : public testing::Test {
protected:
    /// `arguments` go through the shell, after the commands in `before`.
    [[nodiscard]] Outcome sconce(const std::string& arguments, const std::string& before = "") const {
        const Folder streams;
        const std::string command = "cd '" + folder.path.string() + "'; " + before + " \"" SCONCE_PROGRAM "\" " +
                                    arguments + " >'" + (streams / "out").string() + "' 2>'" +
                                    (streams / "err").string() + "'";
        const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
        return {WEXITSTATUS(status), text_of(streams / "out"), text_of(streams / "err")};
    }

    static std::string text_of(const std::filesystem::path& path) {
        const Bytes bytes = read_file(path);
        return {bytes.begin(), bytes.end()};
    }

    Folder folder;
};

}  // namespace sconce::test

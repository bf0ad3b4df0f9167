// Runs one of Sconce's programs as a user does.
#pragma once

#include <sconce/io.hpp>

#include <sys/wait.h>
#include <nlohmann/json.hpp>

#include <cstdlib>

#include "support/folder.hpp"

namespace sconce::test {

inline std::string text_of(const std::filesystem::path& path) {
    const Bytes bytes = read_file(path);
    return {bytes.begin(), bytes.end()};
}

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;

    /// Of a run with --json. Throws the program's message if it failed.
    [[nodiscard]] nlohmann::json json() const { return status == 0 ? nlohmann::json::parse(out) : throw Error{err}; }
};

/// `command` is a shell line that starts with "sconce", "sconce-bench" or "sconce-harness", and runs in `folder`,
/// after the commands in `before`.
inline Outcome run(const Folder& folder, const std::string& command, const std::string& before = "") {
    const Folder streams;
    setenv("PROGRAMS", std::filesystem::read_symlink("/proc/self/exe").parent_path().c_str(), 1);
    setenv("FOLDER", folder.path.c_str(), 1);
    setenv("STREAMS", streams.path.c_str(), 1);
    const std::string line =
        R"(cd "$FOLDER" || exit; )" + before + R"( "$PROGRAMS"/)" + command + R"( >"$STREAMS/out" 2>"$STREAMS/err")";
    const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): the shell is the user
    return {WEXITSTATUS(status), text_of(streams / "out"), text_of(streams / "err")};
}

}  // namespace sconce::test

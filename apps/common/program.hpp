#pragma once

#include <functional>

namespace sconce::cli {

/// All of a `main`: returns 0, or prints what `body` threw and returns 2 for a UsageError and 1 for anything else.
/// Ctrl-C leaves no half-written file behind.
int run_program(const std::function<void()>& body);

}  // namespace sconce::cli

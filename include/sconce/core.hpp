// The few types that every part of Sconce shares.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

namespace sconce {

/// Misuse or bad data. The message is one line that names the argument or file, and the fix.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// In pixels.
struct Size {
    uint32_t width = 0;
    uint32_t height = 0;

    [[nodiscard]] bool empty() const { return width == 0 || height == 0; }
    [[nodiscard]] size_t area() const { return size_t{width} * height; }
    bool operator==(const Size&) const = default;
};

/// "1920x1080".
std::string to_string(Size size);

/// Calls `body(i)` for each i below `count`, in any order and on any threads, and returns when all are done.
/// An exception from `body` is rethrown.
using ParallelFor = std::function<void(size_t count, const std::function<void(size_t)>& body)>;

/// A ParallelFor on all of the machine's cores.
void parallel_for(size_t count, const std::function<void(size_t)>& body);

}  // namespace sconce

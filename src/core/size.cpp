#include <sconce/core.hpp>

namespace sconce {

std::string to_string(Size size) { return std::to_string(size.width) + "x" + std::to_string(size.height); }

}  // namespace sconce

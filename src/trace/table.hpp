// Arrays that shaders read with `table_row`, 16 bytes at a time. A texture holds eight times what a buffer binding
// does.
#pragma once

#include "gpu/resources.hpp"

namespace sconce::trace {

gpu::Texture create_table(const Context& context, const char* label, gpu::Bytes contents);

}  // namespace sconce::trace

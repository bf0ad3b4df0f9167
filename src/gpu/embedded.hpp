// Apart from shader.hpp, so that the source file generated for each shader compiles in no time.
#pragma once

namespace sconce::gpu {

struct Shader {
    const char* name;
    const char* text;
};

}  // namespace sconce::gpu

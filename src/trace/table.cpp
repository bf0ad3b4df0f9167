#include "trace/table.hpp"

namespace sconce::trace {

gpu::Texture create_table(const Context& context, const char* label, gpu::Bytes contents) {
    constexpr uint32_t width = 8192;
    constexpr size_t texel_bytes = 16;
    const size_t texels = contents.size() / texel_bytes;
    const uint32_t full_rows = texels / width;
    const uint32_t rest = texels % width;
    const Size size{full_rows > 0 ? width : rest + 1, full_rows + 1};
    gpu::Texture table =
        gpu::create_texture(context, {label, size, WGPUTextureFormat_RGBA32Uint, WGPUTextureUsage_None});
    if (full_rows > 0) gpu::write_texture(context, table.corner({width, full_rows}), contents);
    if (rest > 0) gpu::write_texture(context, {table, {0, full_rows, {rest, 1}}}, contents.last(rest * texel_bytes));
    return table;
}

}  // namespace sconce::trace

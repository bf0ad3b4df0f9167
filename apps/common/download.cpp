#include "download.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "gpu/readback.hpp"

namespace sconce::cli {

Image download(Context& context, const TextureRef& texture) {
    const std::vector<float> values = gpu::read_rgba(context, texture);
    Image image{texture.size()};
    for (size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i] = glm::make_vec4(&values[4 * i]);
    return image;
}

}  // namespace sconce::cli

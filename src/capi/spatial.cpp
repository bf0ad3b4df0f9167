#include "capi/bridge.hpp"

using namespace sconce;
using namespace sconce::capi;

struct SconceSpatialUpscaler : SpatialUpscaler {
    using SpatialUpscaler::SpatialUpscaler;
};

struct SconceSharpener : Sharpener {
    using Sharpener::Sharpener;
};

static SpatialInputs from_c(const SconceSpatialInputs& inputs) {
    return {from_c(inputs.color), enumerator(inputs.encoding, ColorEncoding::display, "encoding"), inputs.sharpness,
            inputs.denoise};
}

SconceSpatialInputs sconce_default_spatial_inputs() {
    const SpatialInputs defaults;
    return {{}, static_cast<SconceColorEncoding>(defaults.encoding), defaults.sharpness, defaults.denoise};
}

SconceStatus sconce_spatial_create(SconceContext* context, SconceSpatialUpscaler** upscaler) {
    return guarded([&] { create(upscaler, required(context, "context")); });
}

void sconce_spatial_destroy(SconceSpatialUpscaler* upscaler) { delete upscaler; }

SconceStatus sconce_spatial_encode(SconceSpatialUpscaler* upscaler, WGPUCommandEncoder encoder,
                                   const SconceSpatialInputs* inputs, SconceTexture output) {
    return guarded(
        [&] { required(upscaler, "upscaler").encode(encoder, from_c(required(inputs, "inputs")), from_c(output)); });
}

SconceStatus sconce_sharpener_create(SconceContext* context, SconceSharpener** sharpener) {
    return guarded([&] { create(sharpener, required(context, "context")); });
}

void sconce_sharpener_destroy(SconceSharpener* sharpener) { delete sharpener; }

SconceStatus sconce_sharpener_encode(SconceSharpener* sharpener, WGPUCommandEncoder encoder,
                                     const SconceSpatialInputs* inputs, SconceTexture output) {
    return guarded(
        [&] { required(sharpener, "sharpener").encode(encoder, from_c(required(inputs, "inputs")), from_c(output)); });
}

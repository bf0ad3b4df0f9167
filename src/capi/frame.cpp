#include "capi/bridge.hpp"

using namespace sconce;
using namespace sconce::capi;

// Guides

SconceStatus sconce_jitter_projection(double projection[16], SconceJitter jitter, SconceSize size) {
    return guarded([&] {
        const Matrix shifted = jittered(&required(projection, "projection"), from_c(jitter), from_c(size));
        std::ranges::copy(shifted.values, projection);
    });
}

SconceGeometryInputs sconce_default_geometry_inputs() {
    const GeometryInputs defaults;
    SconceGeometryInputs inputs{.motion_is_jittered = defaults.motion_is_jittered};
    std::ranges::copy(defaults.camera.view.values, inputs.camera.view);
    std::ranges::copy(defaults.camera.projection.values, inputs.camera.projection);
    std::ranges::copy(defaults.motion_scale, inputs.motion_scale);
    return inputs;
}

SconceStatus sconce_guides_create(SconceContext* context, SconceSize max_input, SconceGuides** guides) {
    return guarded([&] { create(guides, required(context, "context"), from_c(max_input)); });
}

void sconce_guides_destroy(SconceGuides* guides) { delete guides; }

SconceStatus sconce_guides_encode(SconceGuides* guides, WGPUCommandEncoder encoder, const SconceGeometryInputs* inputs,
                                  SconceJitter jitter) {
    return guarded(
        [&] { required(guides, "guides").encode(encoder, from_c(required(inputs, "inputs")), from_c(jitter)); });
}

SconceStatus sconce_guides_merge_reactive(SconceGuides* guides, WGPUCommandEncoder encoder, SconceTexture mask) {
    return guarded([&] { required(guides, "guides").merge_reactive(encoder, from_c(mask)); });
}

SconceStatus sconce_guides_reset_history(SconceGuides* guides) {
    return guarded([&] { required(guides, "guides").reset_history(); });
}

SconceStatus sconce_guides_textures(const SconceGuides* guides, SconceGuideTextures* textures) {
    return guarded([&] {
        const TemporalGuides& self = required(guides, "guides");
        required(textures, "textures") = {to_c(self.motion_and_disocclusion()), to_c(self.depth()),
                                          to_c(self.reactive())};
    });
}

SconceStatus sconce_guides_memory_bytes(const SconceGuides* guides, size_t* bytes) {
    return guarded([&] { required(bytes, "bytes") = required(guides, "guides").memory_bytes(); });
}

// Exposure

struct SconceExposure : Exposure {
    using Exposure::Exposure;
};

SconceExposureSettings sconce_default_exposure_settings() {
    const ExposureSettings defaults;
    return {defaults.seconds_to_bright, defaults.seconds_to_dark};
}

SconceStatus sconce_exposure_create(SconceContext* context, SconceExposure** exposure) {
    return guarded([&] { create(exposure, required(context, "context")); });
}

void sconce_exposure_destroy(SconceExposure* exposure) { delete exposure; }

SconceStatus sconce_exposure_set_settings(SconceExposure* exposure, SconceExposureSettings settings) {
    return guarded(
        [&] { required(exposure, "exposure").settings() = {settings.seconds_to_bright, settings.seconds_to_dark}; });
}

SconceStatus sconce_exposure_encode(SconceExposure* exposure, WGPUCommandEncoder encoder, SconceTexture color,
                                    float pre_exposure, float delta_seconds) {
    return guarded(
        [&] { required(exposure, "exposure").encode(encoder, {from_c(color), pre_exposure, delta_seconds}); });
}

SconceStatus sconce_exposure_reset(SconceExposure* exposure) {
    return guarded([&] { required(exposure, "exposure").reset(); });
}

SconceStatus sconce_exposure_texture(const SconceExposure* exposure, SconceTexture* texture) {
    return guarded([&] { required(texture, "texture") = to_c(required(exposure, "exposure").texture()); });
}

// Moments

struct SconceMoments : Moments {
    using Moments::Moments;
};

SconceStatus sconce_moments_create(SconceContext* context, SconceSize max_input, SconceMoments** moments) {
    return guarded([&] { create(moments, required(context, "context"), from_c(max_input)); });
}

void sconce_moments_destroy(SconceMoments* moments) { delete moments; }

SconceStatus sconce_moments_encode(SconceMoments* moments, WGPUCommandEncoder encoder, SconceTexture source,
                                   SconceMomentsOf scalar) {
    return guarded([&] {
        required(moments, "moments").encode(encoder, from_c(source), enumerator(scalar, MomentsOf::ycocg_y, "scalar"));
    });
}

SconceStatus sconce_moments_textures(const SconceMoments* moments, SconceMomentTextures* textures) {
    return guarded([&] {
        const Moments& self = required(moments, "moments");
        required(textures, "textures") = {to_c(self.fine()), to_c(self.coarse())};
    });
}

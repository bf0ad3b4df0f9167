// Sconce's effects for C, and for any language that can call it. Each type and function mirrors the C++ one of the
// same name, whose header states the contract: units, ranges, formats and spaces.
#pragma once

#if __has_include(<webgpu/webgpu.h>)
#include <webgpu/webgpu.h>
#else
#include <webgpu.h>
#endif

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Errors

typedef enum SconceStatus {
    sconce_ok,
    sconce_invalid,  ///< misuse, a null pointer included; nothing was recorded or created
    sconce_failed,   ///< anything else, such as running out of memory
} SconceStatus;

/// One line on this thread's latest call that did not return `sconce_ok`. Valid until the next such call.
const char* sconce_error_message(void);

// <sconce/gpu.hpp>

typedef struct SconceSize {
    uint32_t width, height;
} SconceSize;

/// All zero but `texture`: the whole of its first mip. All zero: an optional input that is absent.
typedef struct SconceTexture {
    WGPUTexture texture;
    uint32_t x, y;  ///< the viewport's top left corner
    SconceSize size;
    uint32_t mip, layer;
} SconceTexture;

typedef struct SconceCamera {
    double view[16], projection[16];
} SconceCamera;

typedef struct SconceContext SconceContext;

SconceStatus sconce_context_create(WGPUDevice device, SconceContext** context);
/// Destroy its effects first. Every `destroy` function accepts null.
void sconce_context_destroy(SconceContext* context);

// <sconce/guides.hpp>

typedef struct SconceJitter {
    float x, y;
} SconceJitter;

typedef struct SconceGeometryInputs {
    SconceTexture depth, motion;
    SconceCamera camera;
    float motion_scale[2];
    bool motion_is_jittered;
} SconceGeometryInputs;

typedef struct SconceGuideTextures {
    SconceTexture motion_and_disocclusion, depth, reactive;
} SconceGuideTextures;

typedef struct SconceGuides SconceGuides;

/// Shifts `projection` in place.
SconceStatus sconce_jitter_projection(double projection[16], SconceJitter jitter, SconceSize size);

SconceGeometryInputs sconce_default_geometry_inputs(void);
SconceStatus sconce_guides_create(SconceContext* context, SconceSize max_input, SconceGuides** guides);
void sconce_guides_destroy(SconceGuides* guides);
SconceStatus sconce_guides_encode(SconceGuides* guides, WGPUCommandEncoder encoder, const SconceGeometryInputs* inputs,
                                  SconceJitter jitter);
SconceStatus sconce_guides_merge_reactive(SconceGuides* guides, WGPUCommandEncoder encoder, SconceTexture mask);
SconceStatus sconce_guides_reset_history(SconceGuides* guides);
SconceStatus sconce_guides_textures(const SconceGuides* guides, SconceGuideTextures* textures);
SconceStatus sconce_guides_memory_bytes(const SconceGuides* guides, size_t* bytes);

// <sconce/temporal_upscaler.hpp>

typedef enum SconceQuality {
    sconce_quality_native,
    sconce_quality_quality,
    sconce_quality_balanced,
    sconce_quality_performance,
    sconce_quality_ultra_performance,
} SconceQuality;

typedef enum SconceUpscalerView {
    sconce_view_picture,
    sconce_view_motion,
    sconce_view_depth,
    sconce_view_disocclusion,
    sconce_view_accumulation,
    sconce_view_stability,
    sconce_view_shading_change,
    sconce_view_reactive,
    sconce_view_exposure,
} SconceUpscalerView;

typedef struct SconceTemporalOptions {
    SconceSize output, max_input;
    bool accumulate_alpha;
} SconceTemporalOptions;

typedef struct SconceTemporalSettings {
    float sharpness, history_frames;
    SconceUpscalerView view;
} SconceTemporalSettings;

/// How to render the frame just begun.
typedef struct SconceTemporalFrame {
    SconceJitter jitter;
    float mip_bias;
} SconceTemporalFrame;

typedef struct SconceTemporalInputs {
    SconceTexture color;
    SconceGeometryInputs geometry;
    const SconceGuides* guides;
    SconceTexture reactive, opaque, exposure;
    float pre_exposure, delta_seconds;
    const SconceJitter* jitter;  ///< null: the one from `begin_frame`
} SconceTemporalInputs;

typedef struct SconceTemporalUpscaler SconceTemporalUpscaler;

SconceStatus sconce_input_size(SconceSize output, SconceQuality quality, SconceSize* input);

SconceTemporalSettings sconce_default_temporal_settings(void);
SconceTemporalInputs sconce_default_temporal_inputs(void);
SconceStatus sconce_temporal_create(SconceContext* context, SconceTemporalOptions options,
                                    SconceTemporalUpscaler** upscaler);
void sconce_temporal_destroy(SconceTemporalUpscaler* upscaler);
SconceStatus sconce_temporal_set_settings(SconceTemporalUpscaler* upscaler, SconceTemporalSettings settings);
SconceStatus sconce_temporal_begin_frame(SconceTemporalUpscaler* upscaler, SconceSize input,
                                         SconceTemporalFrame* frame);
SconceStatus sconce_temporal_encode(SconceTemporalUpscaler* upscaler, WGPUCommandEncoder encoder,
                                    const SconceTemporalInputs* inputs, SconceTexture output);
SconceStatus sconce_temporal_reset_history(SconceTemporalUpscaler* upscaler);
SconceStatus sconce_temporal_memory_bytes(const SconceTemporalUpscaler* upscaler, size_t* bytes);

// <sconce/spatial_upscaler.hpp>

typedef enum SconceColorEncoding {
    sconce_encoding_hdr,
    sconce_encoding_linear,
    sconce_encoding_display,
} SconceColorEncoding;

typedef struct SconceSpatialInputs {
    SconceTexture color;
    SconceColorEncoding encoding;
    float sharpness;
    bool denoise;
} SconceSpatialInputs;

typedef struct SconceSpatialUpscaler SconceSpatialUpscaler;
typedef struct SconceSharpener SconceSharpener;

SconceSpatialInputs sconce_default_spatial_inputs(void);
SconceStatus sconce_spatial_create(SconceContext* context, SconceSpatialUpscaler** upscaler);
void sconce_spatial_destroy(SconceSpatialUpscaler* upscaler);
SconceStatus sconce_spatial_encode(SconceSpatialUpscaler* upscaler, WGPUCommandEncoder encoder,
                                   const SconceSpatialInputs* inputs, SconceTexture output);

SconceStatus sconce_sharpener_create(SconceContext* context, SconceSharpener** sharpener);
void sconce_sharpener_destroy(SconceSharpener* sharpener);
SconceStatus sconce_sharpener_encode(SconceSharpener* sharpener, WGPUCommandEncoder encoder,
                                     const SconceSpatialInputs* inputs, SconceTexture output);

// <sconce/exposure.hpp>

typedef struct SconceExposureSettings {
    float seconds_to_bright, seconds_to_dark;
} SconceExposureSettings;

typedef struct SconceExposure SconceExposure;

SconceExposureSettings sconce_default_exposure_settings(void);
SconceStatus sconce_exposure_create(SconceContext* context, SconceExposure** exposure);
void sconce_exposure_destroy(SconceExposure* exposure);
SconceStatus sconce_exposure_set_settings(SconceExposure* exposure, SconceExposureSettings settings);
SconceStatus sconce_exposure_encode(SconceExposure* exposure, WGPUCommandEncoder encoder, SconceTexture color,
                                    float pre_exposure, float delta_seconds);
SconceStatus sconce_exposure_reset(SconceExposure* exposure);
SconceStatus sconce_exposure_texture(const SconceExposure* exposure, SconceTexture* texture);

// <sconce/moments.hpp>

typedef enum SconceMomentsOf { sconce_moments_of_luma, sconce_moments_of_ycocg_y } SconceMomentsOf;

typedef struct SconceMomentTextures {
    SconceTexture fine, coarse;
} SconceMomentTextures;

typedef struct SconceMoments SconceMoments;

SconceStatus sconce_moments_create(SconceContext* context, SconceSize max_input, SconceMoments** moments);
void sconce_moments_destroy(SconceMoments* moments);
SconceStatus sconce_moments_encode(SconceMoments* moments, WGPUCommandEncoder encoder, SconceTexture source,
                                   SconceMomentsOf scalar);
SconceStatus sconce_moments_textures(const SconceMoments* moments, SconceMomentTextures* textures);

#ifdef __cplusplus
}
#endif

// A small engine in C, which the browser test drives. Textures arrive as handles into Emscripten's JsValStore.
#include <emscripten.h>
#include <emscripten/html5_webgpu.h>
#include <sconce/sconce.h>

static WGPUDevice device;
static SconceContext* context;
static SconceTemporalUpscaler* temporal;
static SconceSpatialUpscaler* spatial;
static SconceTemporalFrame frame;

static SconceTexture borrow(int handle) { return (SconceTexture){.texture = emscripten_webgpu_import_texture(handle)}; }

static void submit(WGPUCommandEncoder encoder) {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    WGPUQueue queue = wgpuDeviceGetQueue(device);
    wgpuQueueSubmit(queue, 1, &commands);
    wgpuQueueRelease(queue);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
}

EMSCRIPTEN_KEEPALIVE SconceStatus host_open(uint32_t output_side) {
    device = emscripten_webgpu_get_device();
    SconceStatus status = sconce_context_create(device, &context);
    if (status == sconce_ok) status = sconce_spatial_create(context, &spatial);
    if (status != sconce_ok) return status;
    return sconce_temporal_create(context, (SconceTemporalOptions){.output = {output_side, output_side}}, &temporal);
}

EMSCRIPTEN_KEEPALIVE SconceStatus host_begin_frame(uint32_t input_side) {
    return sconce_temporal_begin_frame(temporal, (SconceSize){input_side, input_side}, &frame);
}

EMSCRIPTEN_KEEPALIVE float host_jitter_x(void) { return frame.jitter.x; }
EMSCRIPTEN_KEEPALIVE float host_jitter_y(void) { return frame.jitter.y; }

EMSCRIPTEN_KEEPALIVE SconceStatus host_upscale_temporal(int color, int depth, int output) {
    SconceTemporalInputs inputs = sconce_default_temporal_inputs();
    inputs.color = borrow(color);
    inputs.geometry.depth = borrow(depth);
    const SconceTexture target = borrow(output);

    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    const SconceStatus status = sconce_temporal_encode(temporal, encoder, &inputs, target);
    submit(encoder);
    wgpuTextureRelease(inputs.color.texture);
    wgpuTextureRelease(inputs.geometry.depth.texture);
    wgpuTextureRelease(target.texture);
    return status;
}

EMSCRIPTEN_KEEPALIVE SconceStatus host_upscale_spatial(int color, int output) {
    SconceSpatialInputs inputs = sconce_default_spatial_inputs();
    inputs.color = borrow(color);
    const SconceTexture target = borrow(output);

    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    const SconceStatus status = sconce_spatial_encode(spatial, encoder, &inputs, target);
    submit(encoder);
    wgpuTextureRelease(inputs.color.texture);
    wgpuTextureRelease(target.texture);
    return status;
}

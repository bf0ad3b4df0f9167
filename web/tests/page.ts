// Runs in the browser: upscales a pattern whose true picture is known, through host.c and the C API.

interface Host {
    JsValStore: { add(value: object): number };
    UTF8ToString(pointer: number): string;
    _sconce_error_message(): number;
    _host_open(outputSide: number): number;
    _host_begin_frame(inputSide: number): number;
    _host_jitter_x(): number;
    _host_jitter_y(): number;
    _host_upscale_temporal(color: number, depth: number, output: number): number;
    _host_upscale_spatial(color: number, output: number): number;
}
type HostFactory = (options: { preinitializedWebGPUDevice: GPUDevice }) => Promise<Host>;

export interface Outcome {
    /** PSNR against the supersampled pattern, in dB. */
    psnr: { nearest: number; spatial: number; temporal: number };
    refusal: string;
    validationError?: string;
}

const inputSide = 32;
const outputSide = 64;

/** Bright spokes at many slants, sampled `samples` times along each side of a pixel. Returns RGBA floats. */
function paint(side: number, samples: number, jitterX = 0, jitterY = 0): Float32Array<ArrayBuffer> {
    const texels = new Float32Array(4 * side * side);
    for (let pixel = 0; pixel < side * side; pixel++) {
        let lit = 0;
        for (let sample = 0; sample < samples * samples; sample++) {
            const x = (pixel % side) + ((sample % samples) + 0.5) / samples - jitterX;
            const y = Math.floor(pixel / side) + (Math.floor(sample / samples) + 0.5) / samples - jitterY;
            lit += Number(Math.sin(24 * Math.atan2(y / side + 0.3, x / side + 0.2)) > 0);
        }
        const grey = 0.2 + (0.4 * lit) / (samples * samples);
        texels.set([grey, grey, grey, 1], 4 * pixel);
    }
    return texels;
}

const truth = paint(outputSide, 16);

function psnr(texels: Float32Array): number {
    const scale = Math.sqrt(texels.length / truth.length);
    let squares = 0;
    for (let y = 0; y < outputSide; y++) {
        for (let x = 0; x < outputSide; x++) {
            const texel = Math.floor(y * scale) * outputSide * scale + Math.floor(x * scale);
            squares += (texels[4 * texel] - truth[4 * (y * outputSide + x)]) ** 2;
        }
    }
    return -10 * Math.log10(squares / outputSide ** 2);
}

function createTexture(device: GPUDevice, side: number): GPUTexture {
    const { TEXTURE_BINDING, STORAGE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
    const usage = TEXTURE_BINDING | STORAGE_BINDING | COPY_SRC | COPY_DST;
    return device.createTexture({ size: [side, side], format: 'rgba32float', usage });
}

function write(device: GPUDevice, texture: GPUTexture, texels: Float32Array<ArrayBuffer>): void {
    device.queue.writeTexture({ texture }, texels, { bytesPerRow: 16 * texture.width }, [texture.width, texture.height]);
}

async function read(device: GPUDevice, texture: GPUTexture): Promise<Float32Array> {
    const bytesPerRow = 16 * texture.width;
    const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
    const buffer = device.createBuffer({ size: bytesPerRow * texture.height, usage });
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [texture.width, texture.height]);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    return new Float32Array(buffer.getMappedRange());
}

export async function run(moduleUrl: string): Promise<Outcome> {
    const adapter = await navigator.gpu.requestAdapter();
    if (!adapter) throw new Error('this browser has no WebGPU adapter');
    const device = await adapter.requestDevice();
    device.pushErrorScope('validation');

    const { default: createHost } = (await import(moduleUrl)) as { default: HostFactory };
    const host = await createHost({ preinitializedWebGPUDevice: device });
    const handle = (texture: GPUTexture) => host.JsValStore.add(texture);
    const messageOf = (status: number) => (status === 0 ? '' : host.UTF8ToString(host._sconce_error_message()));
    const check = (status: number) => {
        if (status !== 0) throw new Error(messageOf(status));
    };

    const color = createTexture(device, inputSide);
    const depth = createTexture(device, inputSide);
    const output = createTexture(device, outputSide);
    check(host._host_open(outputSide));

    const antialiased = paint(inputSide, 16);
    write(device, color, antialiased);
    check(host._host_upscale_spatial(handle(color), handle(output)));
    const spatial = psnr(await read(device, output));

    write(device, depth, new Float32Array(antialiased.length).fill(0.5));
    for (let frame = 0; frame < 64; frame++) {
        check(host._host_begin_frame(inputSide));
        write(device, color, paint(inputSide, 1, host._host_jitter_x(), host._host_jitter_y()));
        check(host._host_upscale_temporal(handle(color), handle(depth), handle(output)));
    }
    const temporal = psnr(await read(device, output));

    return {
        psnr: { nearest: psnr(antialiased), spatial, temporal },
        refusal: messageOf(host._host_upscale_spatial(handle(output), handle(color))),
        validationError: (await device.popErrorScope())?.message,
    };
}

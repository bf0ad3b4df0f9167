// Compiles each variant from print-variants with Tint, which browsers use and which is stricter than naga.
import { text } from 'node:stream/consumers';
import { create } from 'webgpu';

/** Why the code fails on a device with default limits, if it does. */
async function fault(device: GPUDevice, code: string): Promise<string | undefined> {
    device.pushErrorScope('validation');
    const module = device.createShaderModule({ code });
    // Only a pipeline is checked against the limits on workgroups and bindings.
    for (const [, entryPoint] of code.matchAll(/@compute[^{]*?\bfn\s+(\w+)/g)) {
        device.createComputePipeline({ layout: 'auto', compute: { module, entryPoint } });
    }
    const error = await device.popErrorScope();
    const { messages } = await module.getCompilationInfo();
    return error?.message ?? messages[0]?.message;
}

const gpu = create(['backend=null']);
const adapter = await gpu.requestAdapter();
if (!adapter) throw new Error('Dawn has no null backend');
const device = await adapter.requestDevice({ requiredFeatures: ['shader-f16'] });

const fields = (await text(process.stdin)).split('\0');
const namesByCode = new Map<string, string>();
for (let i = 0; i + 1 < fields.length; i += 2) namesByCode.set(fields[i + 1], fields[i]);

let failures = 0;
for (const [code, name] of namesByCode) {
    const message = await fault(device, code);
    if (message === undefined) continue;
    console.error(`${name}\n${message}`);
    failures++;
}
console.log(`Tint accepts ${namesByCode.size - failures} of ${namesByCode.size} shader variants`);
process.exit(failures === 0 && namesByCode.size > 0 ? 0 : 1); // Dawn would keep the process alive

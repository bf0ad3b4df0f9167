// Runs Khronos's validator on the given files, prints each error, and fails if there was one.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

interface Message {
    code: string;
    message: string;
    severity: number;
    pointer?: string;
}

interface Validator {
    validateBytes(
        bytes: Uint8Array,
        options: { externalResourceFunction: (uri: string) => Promise<Uint8Array> },
    ): Promise<{ issues: { messages: Message[] } }>;
}

const validator = createRequire(import.meta.url)("gltf-validator") as Validator;
const errorSeverity = 0;

for (const file of process.argv.slice(2)) {
    const report = await validator.validateBytes(await readFile(file), {
        externalResourceFunction: (uri) => readFile(join(dirname(file), decodeURIComponent(uri))),
    });
    for (const { code, message, severity, pointer } of report.issues.messages) {
        if (severity !== errorSeverity) continue;
        console.error(`${file}: ${code} at ${pointer ?? "the top"}: ${message}`);
        process.exitCode = 1;
    }
}

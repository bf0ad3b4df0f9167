// Usage: check_browser.ts CHROMIUM FOLDER. Runs page.ts on the wasm build in FOLDER, and prints that build's size.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';

import type { Outcome } from './page.ts';

const [executablePath, folder] = process.argv.slice(2);
const wasm = readFileSync(join(folder, 'sconce.wasm'));
const loader = readFileSync(join(folder, 'sconce.mjs'));
const script = stripTypeScriptTypes(readFileSync(join(import.meta.dirname, 'page.ts'), 'utf8'));

// WebGPU needs a secure origin. Playwright answers for it, so there is no server.
const origin = 'http://localhost';
const files = {
    '/': { contentType: 'text/html', body: '<!doctype html>' },
    '/page.mjs': { contentType: 'text/javascript', body: script },
    '/sconce.mjs': { contentType: 'text/javascript', body: loader },
    '/sconce.wasm': { contentType: 'application/wasm', body: wasm },
};

async function runPage(): Promise<Outcome> {
    const args = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-vulkan=swiftshader', '--use-angle=swiftshader'];
    await using browser = await chromium.launch({ executablePath, args });
    const page = await browser.newPage();
    await page.route('**', (route) => route.abort());
    for (const [path, file] of Object.entries(files)) await page.route(origin + path, (route) => route.fulfill(file));
    await page.goto(origin);
    return await page.evaluate<Outcome>(`import('/page.mjs').then((page) => page.run('/sconce.mjs'))`);
}

const { psnr, refusal, validationError } = await runPage();
for (const [name, decibels] of Object.entries(psnr)) console.log(`Chromium, ${name}: ${decibels.toFixed(2)} dB`);
assert.equal(validationError, undefined);
assert.ok(psnr.spatial > psnr.nearest + 3, 'the spatial upscaler must beat repeated pixels');
assert.ok(psnr.temporal > psnr.spatial + 5, 'the temporal upscaler must recover what one frame cannot');
assert.equal(refusal, 'output is 32x32, but must be no smaller than color, 64x64');

const kilobytes = (bytes: Buffer) => `${(bytes.length / 1000).toFixed(1)} kB`;
for (const [name, bytes] of Object.entries({ 'sconce.wasm': wasm, 'sconce.mjs': loader })) {
    console.log(`${name}: ${kilobytes(bytes)}, ${kilobytes(gzipSync(bytes))} gzipped`);
}

// Does the engine's work away from the page. Messages come one at a time.

import xz from "xz-decompress";
import { start, withWeights } from "./module.js";

/** @type {string[]} */
// @ts-expect-error: the bundler writes its value here.
const OFFERED = GUTI_WEIGHTS;
/** On a poor connection the computer does without its weights, and does not keep the player waiting. */
const PATIENCE_MS = 10_000;

/** @type {ReturnType<typeof withWeights>} */
let call;

/** A file host compresses little or not at all, so the modules come packed. @param {ArrayBuffer} packed */
async function compile(packed) {
  const bytes = new xz.XzReadableStream(new Blob([packed]).stream());
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

/** @param {string} fingerprint */
async function weights(fingerprint) {
  try {
    const response = await fetch(`weights/${fingerprint}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
    return new Uint8Array(await response.arrayBuffer());
  } catch {
    return new Uint8Array();
  }
}

addEventListener("message", async ({ data }) => {
  try {
    if (data.name) return postMessage(await call(data.name, data.body));
    const module = data.module ?? (await compile(data.packed));
    call = withWeights(await start(module), OFFERED, weights);
    postMessage({ module });
  } catch (error) {
    postMessage({ failure: `${error}` });
  }
});

// Does the engine's work away from the page. Messages come one at a time.

import xz from "xz-decompress";
import { start } from "./module.js";

/** @type {Awaited<ReturnType<typeof start>>} */
let call;

/** A file host compresses little or not at all, so the modules come packed. @param {ArrayBuffer} packed */
async function compile(packed) {
  const bytes = new xz.XzReadableStream(new Blob([packed]).stream());
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

addEventListener("message", async ({ data }) => {
  try {
    if (data.name) return postMessage(call(data.name, data.body));
    const module = data.module ?? (await compile(data.packed));
    call = await start(module);
    postMessage({ module });
  } catch (error) {
    postMessage({ failure: `${error}` });
  }
});

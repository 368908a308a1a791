// Calls that take turns in one worker. A busy worker hears nothing, so the way to stop a search is to end it.

import { BUILT, builtFile } from "./built.js";

/** A module, which is fetched and compiled once for all the workers that run it. @typedef {{ file: string, own?: boolean, packed?: Promise<ArrayBuffer>, module?: WebAssembly.Module }} Program */

/** The content policy lets a script's address be made only by this. */
const policy = Object(globalThis).trustedTypes?.createPolicy("guti", {
  createScriptURL: (/** @type {string} */ name) => builtFile(name),
});

/** @param {"worker.js" | "../service-worker.js"} name @returns {string} */
export const scriptAt = (name) => policy?.createScriptURL(name) ?? builtFile(name);

/** @param {Program} program */
export function fetchProgram(program) {
  program.packed ??= fetch(builtFile(program.file)).then((response) => {
    if (!response.ok) throw new TypeError(`${program.file} is missing`);
    return response.arrayBuffer();
  });
  program.packed.catch(() => {
    program.packed = undefined;
  });
  return program.packed;
}

/** @param {Worker} worker @param {object} message @param {AbortSignal} [signal] @returns {Promise<any>} */
function exchange(worker, message, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    worker.onmessage = ({ data }) => {
      signal?.removeEventListener("abort", abort);
      if (data.failure) reject(new Error(data.failure));
      else resolve(data);
    };
    worker.onerror = () => reject(new TypeError("the worker could not be loaded"));
    worker.postMessage(message);
  });
}

export class Queue {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {Program} program @param {boolean} [isStoppable] */
  constructor(program, isStoppable) {
    this.program = program;
    this.isStoppable = isStoppable;
  }

  async #started() {
    if (this.#worker) return this.#worker;
    const { program } = this;
    const worker = new Worker(scriptAt("worker.js"), { type: "module" });
    this.#worker = worker;
    const first = program.module ? { module: program.module } : { packed: await fetchProgram(program) };
    program.module = (await exchange(worker, first)).module;
    if (program.own) await exchange(worker, { name: "own-games", body: encoded(JSON.stringify(BUILT.own)) });
    return worker;
  }

  /**
   * It fails with a `TypeError` if the network does, as `fetch` would.
   * @param {string} name @param {string | ArrayBuffer} body @param {AbortSignal} [signal]
   */
  call(name, body, signal) {
    const answered = this.#last.then(async () => {
      if (signal?.aborted) return null;
      try {
        const worker = await this.#started();
        if (signal?.aborted) return null;
        const answer = await exchange(worker, { name, body: encoded(body) }, this.isStoppable ? signal : undefined);
        return new Response(answer.body, { status: answer.status });
      } catch (error) {
        this.#worker?.terminate();
        this.#worker = undefined;
        throw error;
      }
    });
    this.#last = Promise.allSettled([answered]);
    return answered;
  }
}

/** @param {string | ArrayBuffer} body */
function encoded(body) {
  return typeof body === "string" ? new TextEncoder().encode(body) : new Uint8Array(body);
}

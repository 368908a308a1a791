// One of the WebAssembly modules, and how it is asked. The other side is the crate `guti-wasm`.

/** As long as the server lets a search go on. */
const THINK_MS = 5000;
const NEEDS_WEIGHTS = 428;

/**
 * Returns a function that answers one call.
 * @param {WebAssembly.Module} module
 * @returns {Promise<(name: string, body: Uint8Array) => { status: number, body: Uint8Array<ArrayBuffer> }>}
 */
export async function start(module) {
  let [request, deadline, answer] = [new Uint8Array(), 0, { status: 500, body: new Uint8Array() }];
  const memory = () => new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer);
  /** @type {WebAssembly.Imports} */
  const imports = {
    guti: {
      request_length: () => request.length,
      read_request: (/** @type {number} */ into) => memory().set(request, into),
      write_answer: (/** @type {number} */ status, /** @type {number} */ from, /** @type {number} */ length) => {
        answer = { status, body: memory().slice(from, from + length) };
      },
      is_out_of_time: () => performance.now() > deadline,
    },
  };
  // SQLite also asks for a clock and for randomness. A catalogue that is only read needs neither.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] = { [name]: () => 0, ...imports[from] };
  }
  const { exports } = await WebAssembly.instantiate(module, imports);
  return (name, body) => {
    const head = new TextEncoder().encode(`${name}\n`);
    request = new Uint8Array(head.length + body.length);
    request.set(head);
    request.set(body, head.length);
    deadline = performance.now() + THINK_MS;
    /** @type {CallableFunction} */ (exports.main)(0, 0);
    return answer;
  };
}

/**
 * The same calls, with each game's learned weights fetched when a search first needs them.
 * @param {Awaited<ReturnType<typeof start>>} call
 * @param {string[]} offered The fingerprints that there are weights for.
 * @param {(fingerprint: string) => Promise<Uint8Array>} load It gives no bytes if they cannot be had.
 */
export function withWeights(call, offered, load) {
  for (const fingerprint of offered) call("offer-weights", new TextEncoder().encode(fingerprint));
  return async (/** @type {string} */ name, /** @type {Uint8Array} */ body) => {
    const answer = call(name, body);
    if (answer.status !== NEEDS_WEIGHTS) return answer;
    const file = await load(new TextDecoder().decode(answer.body));
    call("weights", new Uint8Array(await new Blob([answer.body, new Uint8Array(file)]).arrayBuffer()));
    return call(name, body);
  };
}

// Calls to the API. While the server is away or busy, they wait and try again.

import { AWAY, ask } from "./backend.js";
import { Store } from "./store.js";

/** @import { Answer, Gettable, Got, Postable, Sent } from "./types.js" */

const BUSY = "The server is busy. Trying again…";
const RETRY_MS = 1500;

/** What is wrong with the server, if anything. */
export const trouble = new Store("");

/** Whether a call was refused because another study or solve is running. @param {Error | undefined} error */
export function isConflict(error) {
  return error?.cause === 409;
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    setTimeout(() => (signal?.aborted ? reject(signal.reason) : resolve()), milliseconds);
  });
}

/**
 * Every call may be repeated safely: nothing is played, imported or solved twice.
 * @param {import("./backend.js").Call} call
 */
async function send(call) {
  for (;;) {
    const response = await ask(call);
    const answer = await response?.json().catch(() => null);
    call.signal?.throwIfAborted();
    const problem = !answer ? AWAY : response?.status === 503 ? BUSY : "";
    if (problem !== trouble.value) trouble.set(problem);
    if (!problem) {
      if (response?.ok) return answer;
      throw new Error(answer.plain ?? answer.error, { cause: response?.status });
    }
    await pause(RETRY_MS, call.signal);
  }
}

/**
 * @template {Gettable} N
 * @param {N} name
 * @param {Record<string, string>} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<Got<N>>}
 */
export function get(name, query, signal) {
  return send({ name, query: `${new URLSearchParams(query)}`, signal });
}

/**
 * @template {Postable} N
 * @param {N} name
 * @param {Sent<N>} request
 * @param {AbortSignal} [signal]
 * @param {Record<string, string>} [query]
 * @returns {Promise<Answer<N>>}
 */
export async function post(name, request, signal, query = {}) {
  // A file is read first, so that one that cannot be read is not taken for a server that is away.
  const body = request instanceof Blob ? await request.arrayBuffer() : JSON.stringify(request);
  return send({ name, query: `${new URLSearchParams(query)}`, body, signal });
}

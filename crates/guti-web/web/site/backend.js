// Takes the place of `lib/backend.js`: the same calls, answered by WebAssembly in workers.

import { BUILT } from "./built.js";
import { keepOffline, Update } from "./offline.js";
import { fetchProgram, Queue } from "./queue.js";

/** @import { Call, Site } from "../lib/backend.js" */

const SLOW = ["move", "analysis", "review", "hint", "lesson"];
const NO_EVIDENCE = "the evidence and the atlas are not on this device yet. Open this page once while you are online.";

const GAMES = { file: "games.wasm.xz", own: true };
const [quick, searches] = [new Queue(GAMES), new Queue(GAMES, true)];
const EVIDENCE = { file: "evidence.wasm.xz" };
const evidence = new Queue(EVIDENCE);

/**
 * A browser never retries a script that failed, so the module that it needs is tried first.
 * @template M
 * @param {() => Promise<M>} fetchScript
 */
function withEvidence(fetchScript) {
  return fetchProgram(EVIDENCE)
    .then(fetchScript)
    .catch(() => Promise.reject(new Error(NO_EVIDENCE)));
}

/** @type {Site} */
export const SITE = {
  pages: BUILT.pages,
  Update,
  withEvidence,
  ...JSON.parse(document.getElementById("first")?.textContent ?? ""),
};

export const AWAY = "The game could not be fetched. Check your connection: it goes on by itself as soon as it can.";

/** @param {Call} call */
export async function ask({ name, query, body = query, signal }) {
  if (name === "settings") return Response.json(BUILT.settings);
  const queue = /^(evidence|atlas)/.test(name) ? evidence : SLOW.includes(name) ? searches : quick;
  try {
    return await queue.call(name, body, signal);
  } catch (fault) {
    const isAway = fault instanceof TypeError;
    if (signal?.aborted || (isAway && queue !== evidence)) return null;
    const error = isAway ? NO_EVIDENCE : `the engine failed (${fault}). Reload the page, or try a newer browser.`;
    return Response.json({ error }, { status: 500 });
  }
}

// Storing the site waits for the engine, so that the two do not share a slow line or fetch it twice.
Promise.allSettled([fetchProgram(GAMES)]).then(keepOffline);

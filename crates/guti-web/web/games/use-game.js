import { post } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { choiceOf, fromLink } from "../play/link.js";

/** A game's rules and its starting board. @param {import("../lib/types.js").SavedGame} choice @param {AbortSignal} signal */
export async function loadGame(choice, signal) {
  const [rules, start] = await Promise.all([post("rules", choice, signal), post("view", { saved: choice }, signal)]);
  return { rules, start, choice: choiceOf(start.saved) };
}

/** The same, for the game that an address names. @param {string} id @param {URL} url */
export function useGame(id, url) {
  const load = async (/** @type {AbortSignal} */ signal) => ({
    ...(await loadGame(choiceOf(fromLink(id, url.hash) ?? { game: id }), signal)),
    hash: url.hash,
  });
  return useLoad(load, [id, url.hash]);
}

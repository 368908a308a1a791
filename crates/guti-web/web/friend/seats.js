// The seats that this browser holds in games between two devices. Whoever has a seat's secret can move for it.

import { pageAt } from "../lib/address.js";
import { post } from "../lib/api.js";
import { go } from "../lib/router.js";
import { gameStorage } from "../lib/storage.js";

/** @typedef {{ id: string, secret: string, title: string, words: string, played: number }} Seat */

const FORMAT = 1;
const PREFIX = "friend.";

/** Where storage is blocked, a seat lasts as long as the page. @type {Map<string, Seat>} */
const unstored = new Map();

/** `randomUUID` is missing on a classroom's plain HTTP. */
export function newSecret() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} id @returns {Seat | undefined} */
export function seatIn(id) {
  try {
    const { format, secret, title, words, played } = JSON.parse(gameStorage.get(PREFIX + id) ?? "");
    if (format === FORMAT && typeof secret === "string") return { id, secret, title, words, played };
  } catch {
    // There is none, or it cannot be read.
  }
  return unstored.get(id);
}

/** Says whether the seat will outlast a reload. @param {string} id @param {string} secret */
export function keepSeat(id, secret, title = "A game", words = "") {
  const seat = { secret, title, words, played: Date.now() };
  try {
    gameStorage.set(PREFIX + id, JSON.stringify({ format: FORMAT, ...seat }));
    return true;
  } catch {
    unstored.set(id, { id, ...seat });
    return false;
  }
}

/** @param {string} id */
export function forgetSeat(id) {
  if (!unstored.delete(id)) gameStorage.remove(PREFIX + id);
}

/** The latest first. Throws if storage is blocked. */
export function allSeats() {
  const ids = gameStorage.keys().flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  return ids.flatMap((id) => seatIn(id) ?? []).sort((one, other) => other.played - one.played);
}

/** Begins a game, and goes to its page. @param {import("../lib/types.js").Sent<"friend/begin">["rules"]} rules @param {string} side */
export async function begin(rules, side) {
  const secret = newSecret();
  const { id } = await post("friend/begin", { rules, side, secret });
  keepSeat(id, secret);
  go(pageAt(`friend/${id}`));
}

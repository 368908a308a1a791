// Who plays which side, and how that is written in a game's notes.

import { recall } from "../lib/storage.js";

/** @import { View } from "../lib/types.js" */

/**
 * @typedef {object} Seating
 * @property {string | null} level The computer's; null for two people.
 * @property {string | null} side The person's; null for the one that suits a newcomer.
 * @property {boolean} match
 */

export const PERFECT = "perfect";
/** @type {Map<string | null, string>} */
export const LEVELS = new Map([
  ["1", "Beginner"],
  ["2", "Casual"],
  ["3", "Practised"],
  ["4", "Strong"],
  ["5", "Strongest"],
  [PERFECT, "Perfect"],
]);

/** For someone who has just pressed Play. @returns {Seating} */
export function usualSeating() {
  const level = recall("level");
  return { level: LEVELS.has(level) ? level : "1", side: null, match: true };
}

/** @param {View} view @returns {Seating} */
export function seatingOf({ players, match }) {
  const level = players.find((player) => player.level)?.level ?? null;
  return { level, side: players.find((player) => !player.level)?.id ?? null, match: !!match };
}

/** @param {Seating} seating @param {View} view @returns {Record<string, string>} */
export function seatNotes({ level, side }, view) {
  const seat = (/** @type {string} */ id) => (level && id !== (side ?? view.to_move) ? `level ${level}` : "person");
  return Object.fromEntries(view.players.map(({ id }) => [`side-${id}`, seat(id)]));
}

/** The notes of a new game. @param {Seating} seating @param {View} view */
export function freshNotes(seating, view) {
  const seed = `${Math.floor(Math.random() * 1e6)}`;
  return { ...seatNotes(seating, view), seed, ...(seating.match && { "match-games": "0" }) };
}

/** @param {View} view @param {string} [side] */
export function isPerson(view, side = view.to_move) {
  return !view.players.find((player) => player.id === side)?.level;
}

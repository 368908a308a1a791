// A game as a link. All of it is after the `#`, where no length limit of a server applies.

import { pathOf } from "../lib/address.js";

/** @import { SavedGame } from "../lib/types.js" */

const FORMAT = "1";

/** Takes back a resignation or an agreement. */
export const UNENDED = { resigned: null, agreed: null };

/** The part of a saved game that chooses its rules. @param {SavedGame} saved */
export function choiceOf({ game, rule_file, answers }) {
  return { game, rule_file, answers };
}

/** The part of a link from the `#` on. @param {SavedGame} saved */
export function fragment(saved) {
  const pairs = (fields = {}) =>
    Object.entries(fields)
      .map((pair) => pair.map((text) => `${text}`.replace(/[%,:]/g, encodeURIComponent)).join(":"))
      .join(",");
  const fields = {
    v: FORMAT,
    rules: saved.fingerprint,
    answers: pairs(saved.answers),
    notes: pairs(saved.notes),
    file: saved.rule_file,
    start: saved.start,
    resigned: saved.resigned,
    agreed: saved.agreed,
    moves: saved.moves?.join(","),
  };
  const given = Object.entries(fields).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `#${new URLSearchParams(given).toString().replace(/%2C|%3A|%2F/g, decodeURIComponent)}`;
}

/** @param {string} section @param {SavedGame} saved @param {Record<string, string>} [query] */
export function linkTo(section, saved, query) {
  return pathOf(section, saved.game, query) + fragment(saved);
}

/**
 * The server checks everything but the link's format.
 * @param {string} game
 * @param {string} hash
 * @returns {SavedGame | null}
 */
export function fromLink(game, hash) {
  if (!hash) return null;
  const fields = new URLSearchParams(hash.slice(1));
  const format = fields.get("v");
  if (format !== FORMAT) {
    const isNewer = Number(format) > Number(FORMAT);
    throw new Error(
      isNewer
        ? "this link is from a newer version of Guti. Upgrade Guti to open it."
        : "this link is damaged. Copy the whole of it again.",
    );
  }
  const list = (/** @type {string} */ key) => fields.get(key)?.split(",").filter(Boolean) ?? [];
  const unescaped = (/** @type {string} */ text) => text.replace(/%25|%2C|%3A/g, decodeURIComponent);
  const pairs = (/** @type {string} */ key) =>
    Object.fromEntries(list(key).map((pair) => [...pair.split(":").map(unescaped), ""]));
  return {
    game,
    fingerprint: fields.get("rules"),
    answers: pairs("answers"),
    notes: pairs("notes"),
    rule_file: fields.get("file"),
    start: fields.get("start"),
    resigned: fields.get("resigned"),
    agreed: fields.get("agreed"),
    moves: list("moves"),
  };
}

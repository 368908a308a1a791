// Holes and points by Guti's names, or by those that the game's own players use.

import { useStore } from "../lib/hooks.js";
import { Options } from "../lib/parts.js";
import { recall, remember } from "../lib/storage.js";
import { Store } from "../lib/store.js";

/** @import { View } from "../lib/types.js" */

/** `guti` or `players`. Until one is chosen, only a record is shown as its players write it. */
const chosen = new Store(recall("notation"));
chosen.watchers.add(() => remember("notation", chosen.value));

const SITES = /(holes? )?(\b|x(?=[a-i]\d))([a-i]\d)(?!\d)/g;

/** @param {View} view */
export function namesOf({ notation, record, saved }) {
  const theirs = (chosen.value ? chosen.value === "players" : record) ? notation : null;
  /** @param {number} form @returns {(text: string) => string} */
  const renaming = (form) => (text) =>
    text.replace(SITES, (_, noun = "", hop, site) => noun + hop + (theirs?.sites[site]?.[noun ? 0 : form] ?? site));
  return {
    areTheirs: !!theirs,
    /** Renames a site, or the sites in moves. */
    label: renaming(0),
    /** Renames the sites in a sentence. */
    say: renaming(1),
    moves: theirs?.moves ?? saved.moves ?? [],
  };
}

/** @typedef {ReturnType<typeof namesOf>} Names */

/** @param {View} view */
export function useNames(view) {
  useStore(chosen);
  return namesOf(view);
}

/** @param {{ view: View }} props */
export function NotationChoice({ view }) {
  const { areTheirs } = useNames(view);
  const sites = Object.entries(view.notation?.sites ?? {}).filter(([site]) => site.endsWith("1"));
  if (!sites.length) return null;
  const range = (/** @type {string[]} */ names) => `${names[0]} to ${names.at(-1)}`;
  /** @type {[string, string][]} */
  const options = [
    ["guti", `Guti's: ${range(sites.map(([site]) => site))}`],
    ["players", `Players': ${range(sites.map(([, [label]]) => label))}`],
  ];
  return Options({
    legend: "Notation",
    options,
    value: areTheirs ? "players" : "guti",
    onChange: (value) => chosen.set(value),
  });
}

// The letters by which a step points to holes or points.

import { h } from "../vendor/preact.js";

/** @param {import("./board.js").Marks["letters"]} marks @param {string} site */
export function lettersOn(marks, site) {
  return (marks ?? []).flatMap(({ letter, sites }) => (sites.includes(site) ? letter : [])).join("");
}

/**
 * They lie over the holes or points, and are no part of their spoken names.
 * @param {import("./board.js").Marks["letters"]} marks @param {Map<string, import("../lib/types.js").XY>} places
 * @param {number} size The height of a letter.
 */
export function letterTags(marks, places, size) {
  return [...places].map(([site, { x, y }]) => {
    const letters = lettersOn(marks, site);
    const [width, height] = [size * (0.7 * letters.length + 0.6), size * 1.25];
    return (
      letters &&
      h(
        "g",
        { class: "letter-tag", transform: `translate(${x} ${y})` },
        h("rect", { x: -width / 2, y: -height / 2, width, height, rx: size / 4 }),
        h("text", { "font-size": size }, letters),
      )
    );
  });
}

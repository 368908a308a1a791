// The letters by which a step points to holes or points.

import { h } from "../vendor/preact.js";

/** @param {import("./board.js").Marks["letters"]} marks @param {string} site */
export function lettersOn(marks, site) {
  return (marks ?? []).flatMap(({ letter, sites }) => (sites.includes(site) ? letter : [])).join("");
}

/** @param {string} letters @param {number} size The height of a letter. */
export function letterTag(letters, size) {
  const [width, height] = [size * (0.7 * letters.length + 0.6), size * 1.25];
  return (
    letters &&
    h(
      "g",
      { class: "letter-tag" },
      h("rect", { x: -width / 2, y: -height / 2, width, height, rx: size / 4 }),
      h("text", { "font-size": size }, letters),
    )
  );
}

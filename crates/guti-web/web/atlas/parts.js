// What the pages that compare games share.

import { pathOf } from "../lib/address.js";
import { isShown } from "../lib/settings.js";
import { Citation } from "../rules/basis.js";
import { h } from "../vendor/preact.js";

/** @import { Children, DrawnLink } from "../lib/types.js" */

/** A link to a game, unless the curator has left it out. @param {{ id?: string | null, section?: string, children?: Children }} props */
export function GameName({ id, section = "games", children }) {
  return id && isShown(id) ? h("a", { href: pathOf(section, id) }, children) : h("span", null, children);
}

/** "distance 0.12 · 250 km away". @param {{ distance: number, kilometres?: number | null }} game */
export function howFar({ distance, kilometres }) {
  return `distance ${distance.toFixed(2)}${kilometres ? ` · ${kilometres.toLocaleString("en")} km away` : ""}`;
}

/** @param {{ links: DrawnLink[] }} props */
export function DrawnLinks({ links }) {
  if (!links.length) return null;
  const item = (/** @type {DrawnLink} */ { from, from_title, to, called, why, source }) =>
    h(
      "li",
      null,
      h(
        "p",
        null,
        h(GameName, { id: from }, from_title),
        " is likened to: ",
        h(GameName, { id: to }, called),
        !to && " (not in Guti)",
      ),
      h("p", { class: "basis" }, source && h(Citation, source), why),
    );
  return h("section", null, h("h2", null, "Links that a source draws"), h("ul", { class: "entries" }, links.map(item)));
}

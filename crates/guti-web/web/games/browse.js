// The ways from the front page into the whole library.

import { pageAt } from "../lib/address.js";
import { capitalised, count } from "../lib/words.js";
import { h } from "../vendor/preact.js";
import { FILTERS, tally } from "./search.js";

/** @import { IndexEntry } from "../lib/types.js" */

/** A filter's commonest values are shown, and the rest are folded away. */
const VALUES_SHOWN = 10;

/** @param {string} key @param {[string, number][]} values */
function links(key, values) {
  const link = (/** @type {[string, number]} */ [value, games]) =>
    h(
      "a",
      { href: pageAt("", { [key]: value }), onClick: toTop },
      capitalised(value),
      h("span", { class: "quiet" }, ` ${games}`),
    );
  return h(
    "ul",
    null,
    values.map((value) => h("li", null, link(value))),
  );
}

/** The matches take the place of this section, which is far down the page. */
function toTop() {
  document.querySelector("main")?.focus({ preventScroll: true });
  // After the router has noted where to come back to.
  setTimeout(() => scrollTo(0, 0));
}

/** @param {{ games: IndexEntry[] }} props */
export function Browse({ games }) {
  const rows = Object.keys(FILTERS).map((key) => {
    const values = tally(games, key);
    const commonest = [...values].sort((a, b) => b[1] - a[1]).slice(0, VALUES_SHOWN);
    const rest = values.filter((value) => !commonest.includes(value));
    return h(
      "section",
      null,
      h("h3", null, `By ${key}`),
      links(key, commonest),
      rest.length > 0 && h("details", null, h("summary", null, `${rest.length} more`), links(key, rest)),
    );
  });
  return [
    h("h2", { class: "section-title" }, `Browse all ${count(games.length, "game")}`),
    h("div", { class: "browse" }, rows),
  ];
}
